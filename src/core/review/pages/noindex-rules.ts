import { familyOf } from "../../bots/follow.js";
import { comparableUrl } from "../../robotstxt/path.js";
import type { Policy } from "../../site/policy.js";
import { isNoindex, type TagRule, Tags } from "../../site/tags.js";

/** Finds the rule behind a bot's noindex: of those that match a URL, the longest. */
export function noindexRuleFinder(
  { index, tags }: Policy,
  agent: string,
): (url: string) => TagRule | undefined {
  const key = index.keyOfAgent(agent);
  const audiences = [undefined, key, ...familyOf(key)];
  const candidates = tags.rules
    .filter((rule) => audiences.includes(rule.agent) && isNoindex(rule.values))
    .sort((a, b) => b.pattern.length - a.pattern.length)
    .map((rule) => ({ rule, alone: new Tags([rule], tags.locales) }));
  return (url) => {
    const path = comparableUrl(url);
    return candidates.find(({ alone }) => alone.at(path).length > 0)?.rule;
  };
}
