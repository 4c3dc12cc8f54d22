import type { ConfigPath, Diagnostic } from "../diagnostic.js";

/** RFC 9309 §2.5: crawlers must read this many bytes, and may stop there. */
export const CRAWLER_SIZE_LIMIT = 500 * 1024;

/** Where a part of a robots.txt comes from. One that we add ourselves comes from nowhere. */
export interface Provenance {
  /** Its line, in a file that was read. */
  readonly line?: number;
  /** Its place in the config, in a file that is yet to be written. */
  readonly place?: ConfigPath | undefined;
}

export interface OnLine {
  readonly line: number;
}

export type Rule<From = OnLine> = From & {
  readonly type: "allow" | "disallow";
  /** The pattern, as written. */
  readonly path: string;
};

export type Agent<From = OnLine> = From & {
  /** The value of a User-agent line, as written. */
  readonly name: string;
  /** Kept for each agent, since agents that share their rules need not share a delay. */
  crawlDelay?: number | undefined;
};

/** A line that is not a User-agent, Allow, Disallow, Crawl-delay or Sitemap line. */
export type Directive<From = OnLine> = From & { readonly name: string; readonly value: string };

export type Sitemap<From = OnLine> = From & { readonly url: string };

export type Comment<From = OnLine> = From & { readonly text: string };

export interface Group<From = OnLine> {
  readonly agents: Agent<From>[];
  readonly rules: Rule<From>[];
  readonly directives: Directive<From>[];
  readonly comments: Comment<From>[];
}

/** Everything that a robots.txt holds. */
export interface RobotsDocument<From = OnLine> {
  /** Comments that belong to no group. */
  readonly comments: readonly Comment<From>[];
  /** Directives above the first group, such as a site-wide License. */
  readonly directives: readonly Directive<From>[];
  readonly groups: readonly Group<From>[];
  readonly sitemaps: readonly Sitemap<From>[];
  /** Lines that have no effect: unreadable ones, and rules or delays above the first group. */
  readonly ignored: readonly Comment<From>[];
}

/** A group that we add ourselves. */
export function groupOf(
  names: readonly string[],
  disallow: readonly string[] = [],
): Group<Provenance> {
  const rules = disallow.map((path) => ({ type: "disallow" as const, path }));
  return { agents: names.map((name) => ({ name })), rules, directives: [], comments: [] };
}

/** Points a finding at the part that it is about. */
export function located(finding: Diagnostic, { line, place }: Provenance): Diagnostic {
  return { ...finding, ...(line && { line }), ...(place && { path: place }) };
}

/** A rule as a line of robots.txt. */
export function ruleText({ type, path }: Rule<Provenance>): string {
  return `${type === "allow" ? "Allow" : "Disallow"}:${path && ` ${path}`}`;
}

/** A directive as a line of robots.txt. */
export function directiveText({ name, value }: Directive<Provenance>): string {
  return `${name}:${value && ` ${value}`}`;
}
