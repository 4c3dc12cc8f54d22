import type { NextConfig } from "next";
import { groupBy } from "../../core/collections.js";
import { intersects, readPattern } from "../../core/robotstxt/pattern.js";
import { localeOf } from "../../core/site/locale-prefix.js";
import { mergeTagLines } from "../../core/site/tag-header.js";
import { type TagRule, Tags } from "../../core/site/tags.js";
import { LONGEST_REGEX, regexOf } from "./regex.js";

/** A rule, with an expression for its paths after their first slash. */
interface RegexRule extends TagRule {
  readonly regex: string;
}

/** The header's value on the paths that match all of some rules. */
interface TagEntry {
  readonly rules: RegexRule[];
  readonly source: string;
  readonly value: string;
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

/** RFC 9309 §2.2.2: some characters equal their escapes, so `a` is `(?:a|%61)`. */
const spell = (text: string): string =>
  text.replace(/%\w\w|[^/]/g, (each) => {
    if (each.length > 1) return each;
    const hex = each.charCodeAt(0).toString(16);
    const plain = /\w/.test(each) ? each : `\\x${hex}`;
    return /[\w.~*$-]/.test(each) ? `(?:${plain}|%${hex})` : plain;
  });

const pathRegex = ({ pattern }: TagRule): string =>
  regexOf({ ...pattern, head: pattern.head.slice(1) }, spell, CHARACTER);

const segmentIn = (names: readonly string[]): string => `(?:${names.map(spell).join("|")})(?:/|$)`;

/**
 * The entries that send some tags, and the rules that they leave out. Under a locale, a rule counts as
 * longer by that prefix, so `/cart`, `/de/cart` and `/pt-br/cart` each fall in a scope of their own.
 */
export function tagEntries({ rules, locales }: Tags, { i18n, basePath }: NextConfig) {
  // The Pages Router puts its default locale in the path before it tries an entry.
  const inserted = i18n && segmentIn([i18n.defaultLocale]);
  const start = inserted ? `(?:${inserted}|(?!${inserted}))` : "";
  const isExpressible = ({ path }: TagRule): boolean =>
    !INEXPRESSIBLE.test(path) &&
    !(i18n && (basePath || i18n.domains || localeOf(path, [i18n.defaultLocale])));

  const noLocale = locales.length > 0 ? `(?!${segmentIn(locales)})` : "";
  const plain = rules.map((rule) => ({ ...rule, regex: pathRegex(rule) }));
  const scopes = [combine(plain, start + noLocale, isExpressible)];
  for (const [length, names] of groupBy(locales, (locale) => locale.length)) {
    const prefix = segmentIn(names);
    const prefixed = plain.map((rule) => {
      // A rule that names a locale stays as it is, and may meet any of those that gain one.
      if (localeOf(rule.path, locales)) return onEveryPath(rule);
      const pattern = { ...rule.pattern, length: rule.pattern.length + length + 1 };
      return { ...rule, pattern, regex: prefix + rule.regex };
    });
    scopes.push(combine(prefixed, `${start}(?=${prefix})`, isExpressible));
  }
  return {
    entries: scopes.flatMap(({ entries }) => entries),
    leftOut: scopes.flatMap(({ leftOut }) => leftOut),
  };
}

/**
 * Of the entries that match a path, Next sends only the last. So `/drafts` and `/*.pdf$` give three:
 * one for each, and then one for both. The longest rules go first, since they are the exceptions.
 */
function combine(rules: RegexRule[], scope: string, isExpressible: (rule: TagRule) => boolean) {
  const combinations: RegexRule[][] = [[]];
  const leftOut: RegexRule[] = [];
  let entries: TagEntry[] = [];
  for (const rule of rules.toSorted((a, b) => b.pattern.length - a.pattern.length)) {
    const meets = (other: TagRule) => intersects(rule.pattern, other.pattern);
    const added = combinations.filter((each) => each.every(meets)).map((each) => [...each, rule]);
    const extended = withEntriesFor(added, entries, scope);
    const fits =
      combinations.length + added.length <= MOST_COMBINATIONS &&
      extended.length <= MOST_ENTRIES &&
      extended.every(({ source }) => source.length <= LONGEST_REGEX);
    // Without its exception, a rule would reach pages that it is not meant for.
    const lacksException = leftOut.some((other) => meets(other) && conflict(other, rule));
    if (isExpressible(rule) && fits && !lacksException) {
      combinations.push(...added);
      entries = extended;
    } else {
      leftOut.push(rule);
    }
  }
  return { entries, leftOut };
}

/** Adds an entry for each combination of rules, unless its paths get the right value already. */
function withEntriesFor(combinations: RegexRule[][], earlier: TagEntry[], scope: string) {
  const entries = [...earlier];
  for (const rules of combinations) {
    const value = headerOf(linesOf(rules));
    const sent = entries.findLast((entry) => entry.rules.every((rule) => rules.includes(rule)));
    const matchesAll = rules.map(({ regex }) => `(?=${regex}$)`).join("");
    if (sent?.value !== value) entries.push({ rules, source: `/(${scope}${matchesAll}.*)`, value });
  }
  return entries;
}

/** Whether one rule overrules some value of the other, as `index` does `noindex`. */
function conflict(a: TagRule, b: TagRule): boolean {
  return headerOf(linesOf([a, b])) !== headerOf([...linesOf([a]), ...linesOf([b])]);
}

/** The lines of the header on a path that all the rules match. */
const linesOf = (rules: TagRule[]): string[] => new Tags(rules.map(onEveryPath)).linesAt("/");

const headerOf = (lines: string[]): string => mergeTagLines(lines).join(", ");

/** A rule that matches any path, but is ranked as it was. */
function onEveryPath<T extends TagRule>(rule: T): T {
  return { ...rule, pattern: { ...readPattern("/"), length: rule.pattern.length } };
}
