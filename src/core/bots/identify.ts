import { detached } from "../collections.js";
import type { BotCategory } from "./bot.js";
import type { Client } from "./client.js";
import { findClient } from "./naming.js";
import { machineProducts } from "./person.js";
import { readProducts } from "./products.js";
import { findSigner } from "./signers.js";
import { BROWSER } from "./vocabulary.js";

export interface Identity {
  readonly name: string;
  /** `unknown` for a crawler that calls itself one but is not in the catalog. */
  readonly category: BotCategory | "unknown";
}

/** Real headers end well before this. */
const LONGEST_HEADER = 1024;

/** Traffic repeats its headers. `null` stands for a person. */
const recent = new Map<string, Client | null>();
const MOST_RECENT = 2000;

/**
 * The bot that a User-Agent header claims to be. People, HTTP libraries and other uncatalogued
 * tools give `undefined`.
 *
 * @example
 * identify("Mozilla/5.0 (compatible; GPTBot/1.2)"); // { name: "GPTBot", category: "ai-training" }
 */
export function identify(userAgentHeader: string | null | undefined): Identity | undefined {
  const client = readClient(userAgentHeader);
  return client && (client.bot || client.isCrawler) ? identityOf(client) : undefined;
}

export function identityOf({ name, bot }: Client): Identity {
  return { name, category: bot?.category ?? "unknown" };
}

/** The machine behind a request, or `undefined` for a person. No robots.txt has a say in this. */
export function readClient(
  userAgent: string | null | undefined,
  signatureAgent?: string,
): Client | undefined {
  const named = userAgent ? recall(userAgent.slice(0, LONGEST_HEADER)) : undefined;
  return named || !signatureAgent ? named : findSigner(signatureAgent.slice(0, LONGEST_HEADER));
}

function recall(header: string): Client | undefined {
  let client = recent.get(header);
  if (client === undefined) {
    const copy = detached(header);
    client = readUserAgent(copy) ?? null;
    // Emptying it costs less than tracking use, and the common headers are back at once.
    if (recent.size === MOST_RECENT) recent.clear();
    recent.set(copy, client);
  }
  return client ?? undefined;
}

function readUserAgent(header: string): Client | undefined {
  return findClient(header, BROWSER.test(header) ? machineProducts(header) : readProducts(header));
}
