import type { NextConfig } from "next";
import { groupBy } from "../../core/collections.js";
import { intersects, readPattern } from "../../core/robotstxt/pattern.js";
import { localeOf } from "../../core/site/locale-prefix.js";
import { mergeTagLines } from "../../core/site/tag-header.js";
import { type TagRule, Tags } from "../../core/site/tags.js";
import { LONGEST_REGEX, regexOf } from "./regex.js";

/** A rule, with what it asks of a path after the first slash. */
interface Test extends TagRule {
  readonly regex: string;
}

/** Rules that can meet on a path multiply, and Next tries every entry on every request. */
const MOST_ENTRIES = 200;
const MOST_COMBINATIONS = 2000;

/**
 * An entry sees no query, and matches in any letter case. A `$` is there to leave out the URLs with
 * a query, unless it ends a file's name.
 */
const INEXPRESSIBLE = /[?=&]|(?<!%[\dA-F]?)[A-Z]|(?<!\.\w+)\$$|^\*+\//;

/** An escape is one character, or `/*a` would match in the middle of `%C3%A9`. */
const CHARACTER = "(?:%..|[^%])";

/** RFC 9309 §2.2.2: these characters equal their escapes. */
const spell = (text: string): string =>
  text.replace(/%\w\w|[^/]/g, (each) => {
    if (each.length > 1) return each;
    const hex = each.charCodeAt(0).toString(16);
    const plain = /\w/.test(each) ? each : `\\x${hex}`;
    return /[\w.~*$-]/.test(each) ? `(?:${plain}|%${hex})` : plain;
  });

const segmentIn = (names: readonly string[]): string => `(?:${names.map(spell).join("|")})(?:/|$)`;

/** The sources and values that send some tags, and the paths of the rules that they leave out. */
export function tagEntries({ rules, locales }: Tags, { i18n, basePath }: NextConfig) {
  // The Pages Router puts its default locale in the path before it tries an entry.
  const inserted = i18n && segmentIn([i18n.defaultLocale]);
  const start = inserted ? `(?:${inserted}|(?!${inserted}))` : "";
  const isExpressible = ({ path }: TagRule): boolean =>
    !INEXPRESSIBLE.test(path) &&
    !(i18n && (basePath || i18n.domains || localeOf(path, [i18n.defaultLocale])));

  /** A rule that is carried under a locale counts as longer by that prefix. */
  function entriesUnder(scope: string, prefix: string, extraLength: number) {
    const tests = rules.map(({ pattern, ...rule }) => {
      const isCarried = !localeOf(rule.path, locales);
      const own = regexOf({ ...pattern, head: pattern.head.slice(1) }, spell, CHARACTER);
      const length = pattern.length + (isCarried ? extraLength : 0);
      // The prefix may stand in front of any of the others, so a rule that names it may meet them all.
      const shape = prefix && !isCarried ? readPattern("/") : pattern;
      return { ...rule, pattern: { ...shape, length }, regex: (isCarried ? prefix : "") + own };
    });
    return combine(tests, start + scope, isExpressible);
  }

  const scopes = [entriesUnder(locales.length > 0 ? `(?!${segmentIn(locales)})` : "", "", 0)];
  for (const [length, names] of groupBy(locales, (locale) => locale.length)) {
    scopes.push(entriesUnder(`(?=${segmentIn(names)})`, segmentIn(names), length + 1));
  }
  return {
    entries: scopes.flatMap(({ entries }) => entries),
    leftOut: scopes.flatMap(({ leftOut }) => leftOut.map(({ path }) => path)),
  };
}

/**
 * Of the entries that match a path, Next sends the last. So `/drafts` and `/*.pdf$` give three: one
 * for each, and then one for both.
 */
function combine(tests: Test[], start: string, isExpressible: (rule: TagRule) => boolean) {
  const combinations: Test[][] = [[]];
  let entries: { tests: Test[]; source: string; value: string }[] = [];
  const leftOut: Test[] = [];
  for (const test of tests.sort((a, b) => b.pattern.length - a.pattern.length)) {
    const meets = (other: Test) => intersects(test.pattern, other.pattern);
    const added = combinations.filter((each) => each.every(meets)).map((each) => [...each, test]);
    const extended = [...entries];
    for (const each of added) {
      const value = headerOf(each);
      const sent = extended.findLast((entry) => entry.tests.every((one) => each.includes(one)));
      const source = `/(${start}${each.map(({ regex }) => `(?=${regex}$)`).join("")}.*)`;
      if (sent?.value !== value) extended.push({ tests: each, source, value });
    }
    // Without its exception, a rule would reach pages that it is not meant for.
    const lacksException = leftOut.some(
      (other) => meets(other) && headerOf([other, test]) !== headerOf([other], [test]),
    );
    const fits =
      combinations.length + added.length <= MOST_COMBINATIONS &&
      extended.length <= MOST_ENTRIES &&
      extended.every(({ source }) => source.length <= LONGEST_REGEX);
    if (isExpressible(test) && !lacksException && fits) {
      combinations.push(...added);
      entries = extended;
    } else leftOut.push(test);
  }
  return { entries, leftOut };
}

/** The header on a path that all the rules match. Those of different lists overrule none of each other's. */
function headerOf(...lists: TagRule[][]): string {
  const everywhere = (rule: TagRule) => ({
    ...rule,
    pattern: { ...readPattern("/"), length: rule.pattern.length },
  });
  const lines = lists.flatMap((rules) => new Tags(rules.map(everywhere)).linesAt("/"));
  return mergeTagLines(lines).join(", ");
}
