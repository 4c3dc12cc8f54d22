import { intersects, matchesPattern } from "../../core/robotstxt/pattern.js";
import { isCatchAll, twinOf } from "../../core/site/hosts.js";
import type { Policy } from "../../core/site/policy.js";
import type { Site } from "../../core/site/site.js";
import { LONGEST_REGEX, regexOf } from "./regex.js";

/** An item of an entry's `has` or `missing`. Next matches `value` against the whole header. */
export type Condition =
  { type: "host"; key?: undefined; value: string } | { type: "header"; key: string; value: string };

const HOST_CHARACTER = '[^\\s,;:"]';
const HOST_END = `\\.?(?!${HOST_CHARACTER})`;

/** A condition takes no flags, and Next lowers the case of the Host header alone. */
const spell = (text: string): string =>
  text.replace(/[^\w-]/g, "\\$&").replace(/[a-z]/g, (each) => `[${each}${each.toUpperCase()}]`);

const BEFORE_A_HOST = {
  "x-forwarded-host": "(?:.*[\\s,])?",
  forwarded: `(?:.*[\\s;,])?${spell("host=")}"?`,
};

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

/** What `findNamed` says, in few expressions. A hidden catch-all is left out: it may take production. */
function hostRegexes({ hosts }: Site, policies: readonly Policy[]): string[] {
  const isWanted = (name: string) => policies.some((each) => each === hosts.findNamed(name));
  const names = [...hosts.names].flatMap(([name, { hide }]) =>
    hide ? name : [name, twinOf(name), `www.${name}`],
  );
  const patterns = hosts.patterns
    .filter(({ text, environment }) => !(environment.hide && isCatchAll(text)))
    .map((each) => ({ ...each, regex: regexOf(each.pattern, spell, HOST_CHARACTER) }));
  const wantedPatterns = patterns.flatMap(({ pattern, regex, environment }, index) => {
    if (!policies.includes(environment)) return [];
    const exceptions = [
      ...names.filter((name) => matchesPattern(pattern, name) && !isWanted(name)).map(spell),
      ...patterns
        .slice(0, index)
        .filter((each) => intersects(each.pattern, pattern) && !policies.includes(each.environment))
        .map((each) => each.regex),
    ];
    return exceptions.length > 0 ? `(?!(?:${exceptions.join("|")})${HOST_END})${regex}` : regex;
  });
  const lists: string[] = [];
  for (const regex of new Set([...names.filter(isWanted).map(spell), ...wantedPatterns])) {
    const fits = lists.length > 0 && `${lists.at(-1)}|${regex}`.length < LONGEST_REGEX;
    lists.push(fits ? `${lists.pop()}|${regex}` : regex);
  }
  return lists.map((list) => `(?:${list})${HOST_END}`);
}
