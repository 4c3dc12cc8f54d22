import type { Identity } from "../../bots/identify.js";
import { type Rule, ruleText } from "../../robotstxt/document.js";

export interface BotReport extends Identity {
  readonly requests: number;
  readonly readRobotsTxt: boolean;
  /** Requests that broke a rule, which the guard answers with 403. */
  readonly disallowed: number;
  readonly brokenRules: readonly {
    readonly rule: string;
    readonly line: number;
    readonly requests: number;
  }[];
  readonly crawlDelay: number | undefined;
  /** The median whole seconds between its requests, from any address, up to an hour. */
  readonly medianGap: number | undefined;
  /** Requests that the guard would answer with 429, with `pace` on. */
  readonly tooFast: number;
}

const LONGEST_GAP = 3600;

const increment = <K>(counts: Map<K, number>, key: K): unknown =>
  counts.set(key, (counts.get(key) ?? 0) + 1);

/** What one bot has done so far. */
export class BotTally {
  readRobotsTxt = false;
  tooFast = 0;
  crawlDelay: number | undefined;
  #requests = 0;
  #lastTime = Number.POSITIVE_INFINITY;
  readonly #broken = new Map<Rule, number>();
  readonly #gaps = new Map<number, number>();

  constructor(private readonly identity: Identity) {}

  request(time: number): void {
    this.#requests++;
    const gap = Math.min(Math.round((time - this.#lastTime) / 1000), LONGEST_GAP);
    // Past a minute, whole minutes will do, and keep this table small.
    if (gap >= 0) increment(this.#gaps, gap > 60 ? gap - (gap % 60) : gap);
    this.#lastTime = time;
  }

  broke(rule: Rule): void {
    increment(this.#broken, rule);
  }

  report(): BotReport {
    const brokenRules = [...this.#broken].map(([rule, requests]) => ({
      rule: ruleText(rule),
      line: rule.line,
      requests,
    }));
    return {
      ...this.identity,
      requests: this.#requests,
      readRobotsTxt: this.readRobotsTxt,
      disallowed: brokenRules.reduce((sum, { requests }) => sum + requests, 0),
      brokenRules: brokenRules.sort((a, b) => b.requests - a.requests),
      crawlDelay: this.crawlDelay,
      medianGap: median(this.#gaps),
      tooFast: this.tooFast,
    };
  }
}

function median(counts: ReadonlyMap<number, number>): number | undefined {
  let remaining = [...counts.values()].reduce((sum, count) => sum + count, 0) / 2;
  for (const [value, count] of [...counts].sort(([a], [b]) => a - b)) {
    remaining -= count;
    if (remaining <= 0) return value;
  }
  return undefined;
}
