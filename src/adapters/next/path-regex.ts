import type { NextConfig } from "next";
import { groupBy } from "../../core/collections.js";
import { normalizePath } from "../../core/robotstxt/path.js";
import { readPattern, remainders } from "../../core/robotstxt/pattern.js";
import { localeOf } from "../../core/site/locale-prefix.js";
import type { TagRule, Tags } from "../../core/site/tags.js";
import { inAnyCase, regexOf } from "./regex.js";

/** A rule as an entry sees it: on the path alone, in any letter case. */
export interface PathRule extends TagRule {
  /** Matches its paths from where its scope's `start` ends. */
  readonly regex: string;
  /** Set if an entry cannot see what the rule is about. */
  readonly needsProxy: boolean;
}

/** An `=` or an `&` that a wildcard leads to is meant for the query too. */
const ON_THE_QUERY = /\?|\*.*[=&]/;
/** An escape is one character, or `/*a` would match in the middle of `%C3%A9`. */
const CHARACTER = "(?:%..|[^%])";

/** RFC 9309 §2.2.2: some characters equal their escapes, so `a` is `(?:[aA]|%[46]1)`. */
const spell = (text: string): string =>
  text.toLowerCase().replace(/%\w\w|[^/]/g, (each) => {
    const hex = each.charCodeAt(0).toString(16);
    if (each.length > 1) return inAnyCase(each);
    if (/[a-z]/.test(each))
      return `(?:${inAnyCase(each)}|%[${each < "p" ? 46 : 57}]${inAnyCase(hex.slice(1))})`;
    return /[\w.~*$-]/.test(each) ? `(?:\\x${hex}|%${inAnyCase(hex)})` : `\\x${hex}`;
  });

const oneOf = (names: readonly string[]): string => `(?:${names.map(spell).join("|")})`;
const segmentIn = (names: readonly string[]): string => `${oneOf(names)}(?:/|$)`;
const skip = (regex: string): string => `(?:${regex}|(?!${regex}))`;

/** The locales that the Pages Router puts in a path that has none, before it tries an entry. */
export function defaultLocales({ i18n }: NextConfig): string[] {
  return i18n ? [i18n, ...(i18n.domains ?? [])].map(({ defaultLocale }) => defaultLocale) : [];
}

/**
 * The rules in each part of the site, with an expression for what its paths have after their first
 * slash. Under a locale a rule counts as longer by that prefix, so `/cart`, `/de/cart` and
 * `/pt-br/cart` each fall in a scope of their own.
 */
export function scopesOf(
  tags: Tags,
  nextConfig: NextConfig,
): { start: string; rules: PathRule[] }[] {
  const inserted = defaultLocales(nextConfig).map((locale) => locale.toLowerCase());
  // Next inserts the locale after the basePath, where no prefix of our own `locales` can be.
  const base = (inserted.length > 0 && nextConfig.basePath?.toLowerCase()) || "";
  const locales = base ? [] : tags.locales.map((locale) => locale.toLowerCase());
  const start = base
    ? `${spell(base.slice(1))}(?=/|$)${skip(`/${oneOf(inserted)}(?=/|$)`)}`
    : inserted.length > 0
      ? skip(segmentIn(inserted))
      : "";

  const rules = tags.rules.map((rule) => {
    const path = normalizePath(rule.path).toLowerCase();
    const rests = remainders(path, base || "/").map(readPattern);
    const regex = `(?:${rests.map((rest) => regexOf(rest, spell, CHARACTER)).join("|")})${rests[0] ? "" : "(?!)"}`;
    // An entry cannot tell a default locale that Next inserted from one that the URL has.
    const needsProxy = ON_THE_QUERY.test(path) || !!localeOf(path.slice(base.length), inserted);
    return { ...rule, pattern: readPattern(path), regex, needsProxy };
  });
  const underLocales = [...groupBy(locales, ({ length }) => length)].map(([length, names]) => ({
    start: `${start}(?=${segmentIn(names)})`,
    rules: rules.map((rule) => {
      // A rule that names a locale stays as it is, and may meet any of those that gain one.
      if (localeOf(rule.path.toLowerCase(), locales)) return rankedAs(rule, rule.pattern.length);
      const pattern = { ...rule.pattern, length: rule.pattern.length + length + 1 };
      return { ...rule, pattern, regex: segmentIn(names) + rule.regex };
    }),
  }));
  const noLocale = locales.length > 0 ? `(?!${segmentIn(locales)})` : "";
  return [{ start: start + noLocale, rules }, ...underLocales];
}

/** The rule with a pattern that matches any path, and counts as so long. */
export function rankedAs<T extends TagRule>(rule: T, length: number): T {
  return { ...rule, pattern: { ...readPattern("/"), length } };
}
