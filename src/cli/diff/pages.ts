import type { Diagnostic } from "../../core/diagnostic.js";
import { type Page, policyFor } from "../../core/review/pages/page.js";
import type { Policy } from "../../core/site/policy.js";
import { isNoindex } from "../../core/site/tags.js";
import { readUrls } from "../../node/urls/read-urls.js";
import type { Comparison } from "./compare.js";

export const EFFECTS = ["closed", "deindexed", "opened", "reindexed"] as const;
export type Effect = (typeof EFFECTS)[number];

interface Tally {
  count: number;
  readonly examples: string[];
}

/** What a change does to a site's pages, for one bot. */
export type BotEffects = { readonly agent: string } & Readonly<Record<Effect, Tally>>;

export interface PageEffects {
  readonly total: number;
  /** Only two configs tell which pages get `noindex`. */
  readonly hasTags: boolean;
  readonly bots: readonly BotEffects[];
}

/** Each bot is another pass over every page. */
const MOST_BOTS = 5;
const MOST_EXAMPLES = 5;

/** Counts for `agent`, or else for Googlebot and for a bot of each group that the change touches. */
export async function countPages(
  { before, after, changes }: Comparison,
  from: string | true,
  agent: string | undefined,
): Promise<{ pages: PageEffects; findings: readonly Diagnostic[] }> {
  const touched = changes.flatMap((change) => ("example" in change && change.agents[0]) || []);
  const agents = agent ? [agent] : [...new Set(["Googlebot", ...touched])].slice(0, MOST_BOTS);
  const bots = agents.map(noEffects);
  const hasTags = Boolean(before.config && after.config);
  // The pages at stake are those that the site has today.
  const list = readUrls(from, before.policy.sitemaps.length > 0 ? before : after);
  for await (const pages of list) {
    for (const page of pages) {
      const sides = [before, after].map(({ policy }) => policyFor(policy.site, page));
      for (const bot of bots) {
        for (const effect of effectsOn(page, bot.agent, sides, hasTags)) note(bot[effect], page);
      }
    }
  }
  return { pages: { total: list.count, hasTags, bots }, findings: list.findings };
}

function effectsOn({ url }: Page, agent: string, sides: Policy[], hasTags: boolean): Effect[] {
  const [wasOpen, isOpen] = sides.map((policy) => policy.check(agent, url).allowed);
  const [wasOut, isOut] = sides.map((policy) => hasTags && isNoindex(policy.robotsTag(agent, url)));
  const effects: Effect[] = [];
  if (wasOpen !== isOpen) effects.push(isOpen ? "opened" : "closed");
  if (wasOut !== isOut) effects.push(isOut ? "deindexed" : "reindexed");
  return effects;
}

function note(tally: Tally, { url }: Page): void {
  tally.count++;
  if (tally.examples.length < MOST_EXAMPLES) tally.examples.push(url);
}

function noEffects(agent: string): BotEffects {
  const none = (): Tally => ({ count: 0, examples: [] });
  return { agent, closed: none(), deindexed: none(), opened: none(), reindexed: none() };
}
