import { type BotName, CURATED_BOTS, findBot } from "../../core/bots/catalog.js";
import { withFamily } from "../../core/bots/follow.js";

/** How an operator says that its bots can be told from impostors. Any one proof is enough. */
export interface Proof {
  /** Domains that the address's forward-confirmed reverse DNS name lies under. */
  readonly domains?: readonly string[];
  /** Its names often have no forward record, so the lack of one proves nothing. */
  readonly forwardOptional?: true;
  /** Some of its addresses have no such name, so DNS can confirm a claim but never deny one. */
  readonly confirmsOnly?: true;
  /** The URLs of its published lists of address ranges. */
  readonly lists?: readonly string[];
}

const GOOGLE_LISTS = "https://developers.google.com/static/crawling/ipranges";

const startingWith = (...prefixes: string[]): string[] =>
  CURATED_BOTS.map(({ name }) => name).filter((name) =>
    prefixes.some((prefix) => name.startsWith(prefix)),
  );
const named = (...names: BotName[]): string[] => names;

// Claude-User is left out, since it also runs on people's own machines.
const PROOFS: readonly (readonly [names: string[], proof: Proof])[] = [
  [
    startingWith(
      "Googlebot",
      "GoogleOther",
      "Google-InspectionTool",
      "Google-CloudVertexBot",
      "Storebot-Google",
      "AdsBot-Google",
      "Mediapartners-Google",
    ),
    // Each has been logged from the others' network. Never googleusercontent.com, where Google's
    // customers run their own code.
    {
      domains: ["googlebot.com", "google.com"],
      lists: [`${GOOGLE_LISTS}/common-crawlers.json`, `${GOOGLE_LISTS}/special-crawlers.json`],
    },
  ],
  [
    named("Bingbot", "BingPreview", "adidxbot"),
    { domains: ["search.msn.com"], lists: ["https://www.bing.com/toolbox/bingbot.json"] },
  ],
  [
    named("Applebot"),
    {
      domains: ["applebot.apple.com"],
      lists: ["https://search.developer.apple.com/applebot.json"],
    },
  ],
  [startingWith("Yandex"), { domains: ["yandex.ru", "yandex.net", "yandex.com"] }],
  [named("Amazonbot"), { domains: ["crawl.amazonbot.amazon"], confirmsOnly: true }],
  [named("Pinterestbot"), { domains: ["pinterest.com", "pinterestcrawler.com"] }],
  [named("PetalBot"), { domains: ["petalsearch.com"] }],
  [named("GPTBot"), { lists: ["https://openai.com/gptbot.json"] }],
  [named("OAI-SearchBot"), { lists: ["https://openai.com/searchbot.json"] }],
  [named("ChatGPT-User"), { lists: ["https://openai.com/chatgpt-user.json"] }],
  [named("OAI-AdsBot"), { lists: ["https://openai.com/adsbot.json"] }],
  [named("ClaudeBot", "Claude-SearchBot"), { lists: ["https://claude.com/crawling/bots.json"] }],
  [named("PerplexityBot"), { lists: ["https://www.perplexity.ai/perplexitybot.json"] }],
  [named("Perplexity-User"), { lists: ["https://www.perplexity.ai/perplexity-user.json"] }],
  [
    named("CCBot"),
    { domains: ["crawl.commoncrawl.org"], lists: ["https://index.commoncrawl.org/ccbot.json"] },
  ],
  [named("DuckAssistBot"), { lists: ["https://duckduckgo.com/duckassistbot.json"] }],
  [startingWith("Baiduspider"), { domains: ["baidu.com", "baidu.jp"], forwardOptional: true }],
];

export const PROOF_BY_NAME: ReadonlyMap<string, Proof> = new Map(
  PROOFS.flatMap(([names, proof]) => names.map((name) => [name, proof] as const)),
);

/** A sibling such as Googlebot-Mobile gets its family's access, so it answers to the same proof. */
export function proofOf(name: string): Proof | undefined {
  return withFamily(name.toLowerCase())
    .map((each) => PROOF_BY_NAME.get(findBot(each)?.name ?? ""))
    .find(Boolean);
}
