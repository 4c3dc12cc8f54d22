import type { Identity } from "../../bots/identify.js";

/** What `audit --json` prints. Every list but the timeline has the busiest first. */
export interface AuditReport {
  readonly notice: string;
  /** What this log keeps the report from knowing, in whole sentences. */
  readonly caveats: readonly string[];
  /** False for a log of the guard's, whose requests are therefore not all of the traffic. */
  readonly hasPeople: boolean;
  readonly from: string;
  readonly to: string;
  readonly requests: number;
  readonly withoutUserAgent: number;
  readonly unreadableLines: number;
  readonly formats: readonly Count[];
  readonly categories: readonly (Totals & Pick<Identity, "category"> & { readonly bots: number })[];
  readonly bots: readonly BotReport[];
  readonly timeline: TimelineReport;
}

export interface Count {
  readonly name: string;
  readonly requests: number;
}

export interface Totals {
  readonly requests: number;
  /** Requests that broke a rule, which the guard answers with 403. */
  readonly disallowed: number;
  /** Requests that the guard would answer with 429, with `pace` on. */
  readonly tooFast: number;
}

export function totalsOf(rows: readonly Totals[]): Totals {
  const sum = (key: keyof Totals) => rows.reduce((total, row) => total + row[key], 0);
  return { requests: sum("requests"), disallowed: sum("disallowed"), tooFast: sum("tooFast") };
}

export interface BotReport extends Identity, Totals {
  /** If not, only a group that names it binds it. */
  readonly boundByWildcard: boolean;
  readonly readRobotsTxt: boolean;
  readonly brokenRules: readonly BrokenRule[];
  /** The longest that it was asked for, on any host. */
  readonly crawlDelay: number | undefined;
  /** The median whole seconds between its requests, from any address, up to an hour. */
  readonly medianGap: number | undefined;
  /** Its requests whose status is in the log, those with 3xx but not 304, and with 4xx or 5xx. */
  readonly responses: { readonly [kind in "logged" | "redirects" | "errors"]: number };
  /** The first segments of its paths, such as `/blog/` or `/search`. */
  readonly sections: readonly Count[];
  readonly parameters: readonly Count[];
}

export interface BrokenRule {
  readonly rule: string;
  /** In the robots.txt of `environment`. */
  readonly line: number;
  readonly environment: string;
  readonly requests: number;
}

export interface Traffic {
  /** People, and requests with no User-Agent. */
  others: number;
  allowed: number;
  refused: number;
}

export interface TimelineReport {
  readonly stepSeconds: number;
  readonly steps: readonly ({ readonly start: string } & Traffic)[];
}

/** A comparison that puts the busiest first. Ties go by name, so that no order of lines shows. */
export function busiestFirst<T extends { readonly requests: number }>(
  nameOf: (item: T) => string,
): (a: T, b: T) => number {
  return (a, b) => b.requests - a.requests || (nameOf(a) < nameOf(b) ? -1 : 1);
}
