import { type Bot, findBot, isCurated } from "./catalog.js";
import { type Client, isCrawler } from "./client.js";
import { hasBotWord, isOnlyBotWord, isOwnBotName } from "./machine-words.js";
import type { Product } from "./products.js";

/** A shortcut to what `findClient` gives when the first product is a bot with a one-word name. */
export function asPlainBot(header: string, name: string | undefined): Client | undefined {
  if (name === undefined) return undefined;
  const key = name.toLowerCase();
  const bot = findBot(key);
  if (bot ? isNeverSent(bot) : !isOwnBotName(name)) return undefined;
  return { header, name: bot?.name ?? name, key, keys: [key], bot, isBot: true };
}

/** The machine that some of a header's products name: the first bot, or else the first product. */
export function findClient(header: string, products: readonly Product[]): Client | undefined {
  const names: string[] = [];
  let hasOwnName = false;
  for (const product of products) {
    const name = product.words.join(" ");
    const bot = catalogued(name, product);
    if (bot && isNeverSent(bot)) return undefined;
    // A well-known bot after the client's own name is a mention: `Gwene/1.0 Googlebot`.
    if (hasOwnName && isCurated(bot)) continue;
    if (bot || hasBotWord(name)) return toClient(header, product, bot, names);
    hasOwnName ||= product.version !== undefined;
    names.push(name);
  }
  const keys = names.map((name) => name.toLowerCase());
  const [name] = names;
  return name
    ? { header, name, key: name.toLowerCase(), keys, bot: undefined, isBot: false }
    : undefined;
}

/** Google-Extended and its like steer another crawler, and no real client sends them. */
function isNeverSent({ controlOnly, category }: Bot): boolean {
  return controlOnly === true && category === "ai-training";
}

function catalogued(name: string, { words, version }: Product): Bot | undefined {
  const whole = findBot(name.toLowerCase());
  if (whole || words.length === 1) return whole;
  // `Yahoo! Slurp China`, `Ask Jeeves/Teoma`
  for (const word of [...words, version ?? ""]) {
    const bot = isOnlyBotWord(word) ? undefined : findBot(word.toLowerCase());
    if (bot) return bot;
  }
  return undefined;
}

function toClient(
  header: string,
  { words, version }: Product,
  bot: Bot | undefined,
  earlier: string[],
): Client {
  const phrase = words.join(" ");
  const ownWord = words.find(isOwnBotName);
  // In `Foo/1.0 (a web crawler)` the phrase describes the name before it.
  const described = ownWord === undefined && version === undefined ? earlier[0] : undefined;
  const name = bot?.name ?? ownWord ?? described ?? phrase;
  const keys = [...earlier, phrase, name].map((key) => key.toLowerCase());
  const client = { header, name, key: name.toLowerCase(), keys, bot, isBot: true };
  // `Sogou` addresses `Sogou web spider`.
  if (words.length > 1 && isCrawler(client)) {
    for (let count = words.length - 1; count > 0; count--) {
      keys.push(words.slice(0, count).join(" ").toLowerCase());
    }
  }
  return client;
}
