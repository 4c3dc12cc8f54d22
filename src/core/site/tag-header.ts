import { ensure } from "../collections.js";

/** Reads and writes the X-Robots-Tag header. */

export const TAG_HEADER = "X-Robots-Tag";

/** Some X-Robots-Tag values, and the bot that they address. */
export interface Tag {
  /** In lower case; `undefined` addresses every bot. */
  readonly agent: string | undefined;
  readonly values: readonly string[];
}

/** What stands before a colon is a bot's name, unless it is a value that takes a setting. */
const AGENT_PREFIX = /^(?!(?:max-[\w-]+|unavailable_after)\s*:)([\w.-]+)\s*:\s*/i;

/** Splits `noindex, nofollow`, but not the date in `unavailable_after: Fri, 25 Jun 2027`. */
export function splitTagValues(list: string): string[] {
  return list.split(/,(?! ?\d)/).map((value) => value.trim());
}

/** `max-snippet` and `50` for `Max-Snippet: 50`. */
export function readTagValue(value: string): { name: string; setting: string | undefined } {
  const [name = "", ...rest] = value.split(":");
  return {
    name: name.trim().toLowerCase(),
    setting: rest.length > 0 ? rest.join(":").trim() : undefined,
  };
}

/** Each value of some comma-separated lists, in its one spelling. */
export function spellTagValues(lists: readonly string[]): string[] {
  return lists.flatMap(splitTagValues).map((value) => {
    const { name, setting } = readTagValue(value);
    if (setting === undefined) return name;
    return name === "unavailable_after"
      ? `${name}: ${setting}`
      : `${name}:${setting.toLowerCase()}`;
  });
}

/**
 * One tag for all bots, and then one for each named bot. A name holds to the end of its line, so
 * the lines `gptbot: noindex` and `noindex` say more than `gptbot: noindex, noindex` does.
 */
export function readTagLines(lines: readonly string[]): Tag[] {
  const byAgent = new Map<string | undefined, Set<string>>([[undefined, new Set()]]);
  for (const line of lines) {
    let agent: string | undefined;
    for (const item of splitTagValues(line)) {
      const [prefix = "", name] = AGENT_PREFIX.exec(item) ?? [];
      agent = name?.toLowerCase() ?? agent;
      const [value] = spellTagValues([item.slice(prefix.length)]);
      if (value) ensure(byAgent, agent, () => new Set()).add(value);
    }
  }
  return [...byAgent].flatMap(([agent, values]) =>
    values.size > 0 ? { agent, values: [...values] } : [],
  );
}

/** `googlebot: noindex, nofollow`, or the values alone for every bot. */
export function tagLine({ agent, values }: Tag): string {
  return `${agent ? `${agent}: ` : ""}${values.join(", ")}`;
}

/** The fewest lines that say the same, in an order that keeps its meaning if commas join them. */
export function mergeTagLines(lines: readonly string[]): string[] {
  return readTagLines(lines).map(tagLine);
}
