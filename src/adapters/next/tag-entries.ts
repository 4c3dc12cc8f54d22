import type { NextConfig } from "next";
import { groupBy } from "../../core/collections.js";
import { intersects } from "../../core/robotstxt/pattern.js";
import { mergeTagLines, tagLine } from "../../core/site/tag-header.js";
import { type TagRule, Tags } from "../../core/site/tags.js";
import { type PathRule, rankedAs, scopesOf } from "./path-regex.js";
import { inBatches, LONGEST_REGEX } from "./regex.js";

/** The header's value on the paths that, after their first slash, match an expression. */
export interface TagEntry {
  readonly regex: string;
  readonly value: string;
}

/** Rules with one tag, of which a path must match any. */
type Batch = [PathRule, ...PathRule[]];

const MOST_COMBINATIONS = 2000;

/** The entries that send some tags, unless they are too many to work out, and the rules that they leave out. */
export function tagEntries(tags: Tags, nextConfig: NextConfig) {
  const leftOut: TagRule[] = [];
  const scopes = scopesOf(tags, nextConfig).map(({ start, rules }) => {
    const own: PathRule[] = [];
    const longestFirst = rules.toSorted((a, b) => b.pattern.length - a.pattern.length);
    // Without its exception, a rule would reach pages that it is not meant for.
    for (const rule of longestFirst) {
      if (rule.needsProxy || own.some((other) => opposes(other, rule))) own.push(rule);
    }
    leftOut.push(...own);
    return combine(
      longestFirst.filter((rule) => !own.includes(rule)),
      start,
    );
  });
  return {
    entries: scopes.every((each) => each !== undefined) ? scopes.flat() : undefined,
    leftOut,
  };
}

/**
 * Of the entries that match a path, Next sends only the last. So `noindex` on `/drafts` and
 * `nosnippet` on `/*.pdf$` give three: one for each, and then one for both. Rules with the same
 * tag share their entries, unless another rule opposes them.
 */
function combine(rules: PathRule[], start: string): TagEntry[] | undefined {
  const alike = groupBy(rules, (rule) =>
    rules.some((other) => opposes(other, rule)) ? rule : tagLine(rule),
  );
  const batches = [...alike.values()].flatMap((some) =>
    inBatches(some, ({ regex }) => regex, LONGEST_REGEX / 4),
  );
  const combinations: Batch[][] = [[]];
  const entries: (TagEntry & { parts: Batch[] })[] = [];
  for (const batch of batches) {
    const meets = (other: Batch) =>
      other.some((a) => batch.some((b) => intersects(a.pattern, b.pattern)));
    for (const earlier of combinations.filter((each) => each.every(meets))) {
      const parts = [...earlier, batch];
      if (combinations.push(parts) > MOST_COMBINATIONS) return undefined;
      const value = headerOf(linesOf(parts.map(([rule]) => rule)));
      const sent = entries.findLast((entry) => entry.parts.every((part) => parts.includes(part)));
      const all = parts.map((part) => `(?=(?:${part.map(({ regex }) => regex).join("|")})$)`);
      if (sent?.value !== value) entries.push({ parts, regex: `${start}${all.join("")}.*`, value });
    }
  }
  return entries;
}

/** Whether two rules can meet, and the longer would overrule the other, as `index` does `noindex`. */
function opposes(a: TagRule, b: TagRule): boolean {
  const overrules = (long: TagRule, short: TagRule): boolean =>
    headerOf(linesOf([rankedAs(long, 2), rankedAs(short, 1)])) !==
    headerOf([...linesOf([long]), ...linesOf([short])]);
  return intersects(a.pattern, b.pattern) && (overrules(a, b) || overrules(b, a));
}

/** The lines of the header on a path that all the rules match. */
const linesOf = (rules: TagRule[]): string[] =>
  new Tags(rules.map((rule) => rankedAs(rule, rule.pattern.length))).linesAt("/");

const headerOf = (lines: string[]): string => mergeTagLines(lines).join(", ");
