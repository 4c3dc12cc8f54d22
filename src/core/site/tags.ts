import { matchesPattern, type Pattern } from "../robotstxt/pattern.js";
import { localeOf, withoutLocale } from "./locale-prefix.js";

/** Some X-Robots-Tag values, and the bot that they address. */
export interface Tag {
  /** In lower case; `undefined` addresses every bot. */
  readonly agent: string | undefined;
  readonly values: readonly string[];
}

/** A tag to send on the paths that match. */
export interface TagRule extends Tag {
  readonly path: string;
  readonly pattern: Pattern;
}

interface Match extends Tag {
  readonly rank: number;
}

const PARTS: Readonly<Record<string, readonly string[]>> = {
  all: ["index", "follow"],
  none: ["noindex", "nofollow"],
};

/** `noindex` and `nofollow` for `none`. */
export const partsOf = (value: string): readonly string[] => PARTS[value] ?? [value];

/** `index` for both `index` and `noindex`, and `max-snippet` for `max-snippet:50`. */
const topicOf = (value: string): string => value.replace(/^no(?=index$|follow$)|:.*/, "");

/** Whether some X-Robots-Tag values keep a page out of search results. */
export function isNoindex(values: readonly string[]): boolean {
  return values.includes("noindex") || values.includes("none");
}

/** The indexing headers of one environment. Its methods take a path as `comparablePath` gives it. */
export class Tags {
  /** @param locales Under each of these prefixes, a path gets the tags that it has without. */
  constructor(
    readonly rules: readonly TagRule[],
    readonly locales: readonly string[] = [],
  ) {}

  /** The tags to send. Of opposite values, only that of the longer pattern is among them. */
  at(path: string): Tag[] {
    const matches = this.#matches(path);
    return matches
      .map((match) => ({ agent: match.agent, values: standingValues(match, matches) }))
      .filter(({ values }) => values.length > 0);
  }

  /** The values that a bot with these keys obeys. Told both `index` and `noindex`, it obeys the latter. */
  valuesFor(keys: readonly string[], path: string): string[] {
    const values = this.at(path)
      .filter(({ agent }) => agent === undefined || keys.includes(agent))
      .flatMap((tag) => tag.values);
    const sent = { agent: undefined, values: [...new Set(values)], rank: 0 };
    return standingValues(sent, [sent]);
  }

  #matches(path: string): Match[] {
    const locale = this.locales.length > 0 && localeOf(path, this.locales);
    const matches: Match[] = [];
    for (const { agent, values, pattern, path: written } of this.rules) {
      const isCarried = locale && !localeOf(written, this.locales);
      if (matchesPattern(pattern, isCarried ? withoutLocale(path, locale) : path)) {
        matches.push({ agent, values, rank: pattern.length + (isCarried ? locale.length + 1 : 0) });
      }
    }
    return matches;
  }
}

/** What is left of a match's values. `none` may be left as its `nofollow` alone. */
function standingValues(match: Match, matches: readonly Match[]): string[] {
  const rivals = matches.filter(({ agent }) => agent === undefined || agent === match.agent);
  return match.values.flatMap((value) => {
    const parts = partsOf(value);
    const kept = parts.filter((part) => !rivals.some((rival) => overrules(rival, match, part)));
    return kept.length === parts.length ? value : kept;
  });
}

function overrules(rival: Match, match: Match, value: string): boolean {
  if (rival.rank < match.rank) return false;
  const said = rival.values.flatMap(partsOf);
  // Crawlers settle a tie for the stricter value.
  if (rival.rank === match.rank) return said.includes(`no${value}`);
  return (
    rival.values.includes("all") ||
    said.some((other) => other !== value && topicOf(other) === topicOf(value))
  );
}
