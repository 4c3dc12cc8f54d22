import type { Client } from "./bot.js";
import { type BotName, findBot, keysOf } from "./catalog.js";

/**
 * Assistants that drive an ordinary browser, by the host in their Signature-Agent header. Hosted
 * browsers sign too, but are left out because they also run site owners' own tests.
 */
const SIGNERS: ReadonlyMap<string, Client> = new Map([
  ["chatgpt.com", signer("ChatGPT-Agent")],
  ["agent.bot.goog", signer("Google-Agent")],
  ["api.manus.im", signer("Manus-User")],
]);

/** The value is a quoted URL, or a dictionary of them (RFC 9651). */
const SIGNER_HOST = /(?<=(?:^|")https:\/\/)[^/"]+/g;

/** No signature is checked, since the claim can only get its sender refused. */
export function findSigner(signatureAgent: string): Client | undefined {
  const hosts = signatureAgent.toLowerCase().match(SIGNER_HOST) ?? [];
  return hosts.map((host) => SIGNERS.get(host)).find(Boolean);
}

/** The signed agent that a logged decision names. */
export function signerNamed(name: string | undefined): Client | undefined {
  return [...SIGNERS.values()].find((client) => client.name === name);
}

/** A person is behind it, so it is no crawler. */
function signer(name: BotName): Client {
  const key = name.toLowerCase();
  const bot = findBot(key);
  return { name, key, keys: keysOf(bot ?? { name }), bot, isCrawler: false };
}
