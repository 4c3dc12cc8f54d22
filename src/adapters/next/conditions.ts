import { intersects, matchesPattern, type Pattern } from "../../core/robotstxt/pattern.js";
import { isCatchAll, twinOf } from "../../core/site/hosts.js";
import type { Policy } from "../../core/site/policy.js";
import type { Site } from "../../core/site/site.js";
import { LONGEST_REGEX, regexOf } from "./regex.js";

/** An item of an entry's `has` or `missing`. Next matches `value` against the whole header. */
export type Condition =
  { type: "host"; key?: undefined; value: string } | { type: "header"; key: string; value: string };

const HOST_CHARACTER = '[^\\s,;:"]';

/** A condition takes no flags, and a forwarded host may come in any case. So `a.b` is `[aA]\.[bB]`. */
const spell = (text: string): string =>
  text.replace(/[^\w-]/g, "\\$&").replace(/[a-z]/g, (each) => `[${each}${each.toUpperCase()}]`);

const patternRegex = (pattern: Pattern): string => regexOf(pattern, spell, HOST_CHARACTER);

/** Matches a whole host, with or without its final dot. */
const anyHost = (regexes: string[]): string => `(?:${regexes.join("|")})\\.?(?!${HOST_CHARACTER})`;

const BEFORE_A_HOST = {
  "x-forwarded-host": "(?:.*[\\s,])?",
  forwarded: `(?:.*[\\s;,])?${spell("host=")}"?`,
};

/** Tries a condition as Next does. */
export function isMet({ key, value }: Condition, headers: Headers): boolean {
  const text = key ? headers.get(key) : headers.get("host")?.split(":")[0];
  return Boolean(text?.match(`^${value}$`));
}

/** A request meets one of these if its Host header names one of the environments. */
export function hostIn(site: Site, policies: readonly Policy[]): Condition[] {
  return hostRegexes(site, policies).map((value) => ({ type: "host", value }));
}

/** A request meets one of these if a host that it forwards names one of the environments. */
export function forwardedIn(site: Site, policies: readonly Policy[]): Condition[] {
  return hostRegexes(site, policies).flatMap((hosts) =>
    Object.entries(BEFORE_A_HOST).map(([key, before]) => {
      return { type: "header", key, value: `${before}${hosts}.*` };
    }),
  );
}

/**
 * Expressions for the hosts to which `findNamed` gives one of the environments. A pattern leaves out
 * what is found before it: beside production's `shop.app`, a preview's `*.app` is `(?!shop.app).*.app`
 * in outline. A hidden catch-all gets no expression, since it may take production.
 */
function hostRegexes({ hosts }: Site, policies: readonly Policy[]): string[] {
  const isWanted = (policy: Policy | undefined) => policies.some((each) => each === policy);
  const names = [...hosts.names].flatMap(([name, { hide }]) =>
    hide ? name : [name, twinOf(name), `www.${name}`],
  );
  const regexes = names.filter((name) => isWanted(hosts.findNamed(name))).map(spell);
  const otherNames = names.filter((name) => !isWanted(hosts.findNamed(name)));
  const otherPatterns: Pattern[] = [];
  for (const { text, pattern, environment } of hosts.patterns) {
    if (environment.hide && isCatchAll(text)) continue;
    if (!isWanted(environment)) {
      otherPatterns.push(pattern);
      continue;
    }
    const exceptions = [
      ...otherNames.filter((name) => matchesPattern(pattern, name)).map(spell),
      ...otherPatterns.filter((other) => intersects(other, pattern)).map(patternRegex),
    ];
    const unless = exceptions.length > 0 ? `(?!${anyHost(exceptions)})` : "";
    regexes.push(unless + patternRegex(pattern));
  }
  return inBatches(new Set(regexes)).map(anyHost);
}

/** Splits expressions into as few lists as fit in a condition each. */
function inBatches(regexes: Iterable<string>): string[][] {
  const batches: string[][] = [];
  for (const regex of regexes) {
    const last = batches.at(-1);
    if (last && [...last, regex].join("|").length < LONGEST_REGEX) last.push(regex);
    else batches.push([regex]);
  }
  return batches;
}
