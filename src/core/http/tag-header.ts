import { ensure } from "../collections.js";
import { splitTagValues, TAG_SETTINGS, tagLine } from "../config/schema/tag-values.js";
import type { Policy } from "../site/policy.js";

export const TAG_HEADER = "X-Robots-Tag";

/** The X-Robots-Tag lines that a policy asks for on a target that `resolveTarget` gave. */
export function tagLinesAt({ tags }: Policy, target: string): string[] {
  return tags.at(target).map(({ agent, values }) => tagLine(agent, values));
}

/**
 * Merges X-Robots-Tag lines into one for all bots and one for each named bot. The former comes
 * first: where lines get joined with commas, whatever follows a bot's name is for that bot alone.
 */
export function mergeTags(lines: readonly string[]): string[] {
  const byAgent = new Map<string, Map<string, string>>([["", new Map()]]);
  for (const line of lines) {
    let agent = "";
    for (let value of splitTagValues(line)) {
      const prefix = /^([\w.-]+)\s*:\s*/.exec(value);
      if (prefix?.[1] && !TAG_SETTINGS.has(prefix[1].toLowerCase())) {
        agent = prefix[1].toLowerCase();
        value = value.slice(prefix[0].length);
      }
      if (value !== "") ensure(byAgent, agent, () => new Map()).set(value.toLowerCase(), value);
    }
  }
  return [...byAgent]
    .filter(([, values]) => values.size > 0)
    .map(([agent, values]) => tagLine(agent, [...values.values()]));
}
