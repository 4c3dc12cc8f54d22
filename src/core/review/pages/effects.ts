import type { Inspection, Policy } from "../../site/policy.js";
import { isNoindex } from "../../site/tags.js";
import type { Page } from "./page.js";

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

/** @param agents The bots to count for, the most telling first. */
export async function countEffects(
  batches: AsyncIterable<readonly Page[]> | Iterable<readonly Page[]>,
  before: Policy,
  after: Policy,
  agents: readonly string[],
): Promise<PageEffects> {
  const bots = [...new Set(agents)].slice(0, MOST_BOTS).map(noEffects);
  const hasTags = Boolean(before.trace && after.trace);
  let total = 0;
  for await (const pages of batches) {
    total += pages.length;
    for (const { url } of pages) {
      for (const bot of bots) {
        const effects = effectsOf(
          before.inspect(bot.agent, url),
          after.inspect(bot.agent, url),
          hasTags,
        );
        for (const effect of effects) note(bot[effect], url);
      }
    }
  }
  return { total, hasTags, bots };
}

function effectsOf(before: Inspection, after: Inspection, hasTags: boolean): Effect[] {
  const [wasOut, isOut] = [before, after].map(({ robotsTag }) => hasTags && isNoindex(robotsTag));
  const effects: Effect[] = [];
  if (before.allowed !== after.allowed) effects.push(after.allowed ? "opened" : "closed");
  if (wasOut !== isOut) effects.push(isOut ? "deindexed" : "reindexed");
  return effects;
}

function note(tally: Tally, url: string): void {
  tally.count++;
  if (tally.examples.length < MOST_EXAMPLES) tally.examples.push(url);
}

function noEffects(agent: string): BotEffects {
  const none = (): Tally => ({ count: 0, examples: [] });
  return { agent, closed: none(), deindexed: none(), opened: none(), reindexed: none() };
}
