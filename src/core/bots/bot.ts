import type { PROOFS } from "./proofs.js";

export const BOT_CATEGORIES = [
  "search",
  "ai-training",
  "ai-search",
  "ai-assistant",
  "seo",
  "advertising",
  "archiver",
  "scanner",
  "social-preview",
  "feed-reader",
  "monitoring",
] as const;

export type BotCategory = (typeof BOT_CATEGORIES)[number];

/** Link previews, feed readers and monitors act for a person or for the site itself. */
export function crawls(category: BotCategory): boolean {
  return category !== "social-preview" && category !== "feed-reader" && category !== "monitoring";
}

/** What an operator documents about one of its bots. */
export interface BotFacts {
  /** The name that goes on a User-agent line. */
  readonly name: string;
  /** Another spelling that real files use. */
  readonly alias?: string;
  readonly category: BotCategory;
  /** Names whose groups it follows, in order, when no group has its own name. `*` comes last. */
  readonly follows?: readonly string[];
  readonly ignoresWildcard?: true;
  readonly ignoresCrawlDelay?: true;
  /** The longest Crawl-delay that it honours, in seconds. */
  readonly maxCrawlDelay?: number;
  /** Its operator says that it may fetch a page whatever robots.txt says. */
  readonly mayIgnoreRules?: true;
  /** The name steers another crawler from robots.txt and its operator never sends it. */
  readonly controlOnly?: true;
  /** Many people run it, each on a machine of their own, so its name stands for no one operator. */
  readonly isSelfHosted?: true;
  /** How to tell it from an impostor, if its operator offers a way. */
  readonly proof?: keyof typeof PROOFS | undefined;
}

/** The bots on one page of an operator's documentation. A bot's own facts outrank the page's. */
export interface OperatorPage
  extends Pick<BotFacts, "ignoresCrawlDelay" | "mayIgnoreRules" | "proof"> {
  readonly operator: string;
  readonly docs: string;
  readonly bots: readonly BotFacts[];
}

/** Bots of many operators, as a public list describes them. */
export interface BotList {
  readonly docs: string;
  readonly isListed: true;
  readonly bots: readonly (BotFacts & { readonly operator: string })[];
}
