import { CURATED_BOTS } from "../../bots/catalog.js";
import { fallbacksOf, familyOf, followedBy } from "../../bots/follow.js";
import { agentKey, agentKeys, WILDCARD } from "../../robotstxt/agent.js";
import type { Agent, Group } from "../../robotstxt/document.js";

/** The groups of `hide: disallow`. */
export function closedGroups(): Group[] {
  const names = [
    WILDCARD,
    ...CURATED_BOTS.filter((bot) => bot.ignoresWildcard).map((bot) => bot.name),
  ];
  // Some CDNs prepend `Allow: /`, which ties with `/` and wins. `/*` is longer, so it outranks it.
  const rules = ["/*", "/"].map((path) => ({ type: "disallow" as const, path, line: 0 }));
  return [
    { agents: names.map((name) => ({ name, line: 0 })), rules, directives: [], comments: [] },
  ];
}

/**
 * The groups of `hide: noindex`. An engine sees the header only on pages that it may fetch, so
 * search bots lose their rules. Every other bot keeps its own, since noindex means nothing to it.
 */
export function openToSearch(groups: readonly Group[]): Group[] {
  const engines = new Set(
    CURATED_BOTS.filter(({ category }) => category === "search").flatMap(({ name }) => [
      ...agentKeys(name),
      ...familyOf(agentKey(name)),
    ]),
  );
  const isEngine = ({ name }: Agent): boolean => engines.has(agentKey(name));
  return withFollowers(groups, engines).flatMap((group) =>
    [
      { ...group, agents: group.agents.filter((agent) => !isEngine(agent)) },
      { ...group, agents: group.agents.filter(isEngine), rules: [], comments: [] },
    ].filter(({ agents }) => agents.length > 0),
  );
}

/**
 * Names a bot in the restricting group that it follows, if it is about to part ways with it: an
 * engine under `*`, or another bot that would follow Googlebot into its open group.
 */
function withFollowers(groups: readonly Group[], engines: ReadonlySet<string>): Group[] {
  const copies = groups.map((group) => ({ ...group, agents: [...group.agents] }));
  const named = new Map(
    copies.flatMap((group) =>
      group.agents.map((agent) => [agentKey(agent.name), { group, agent }]),
    ),
  );
  for (const { name, ignoresCrawlDelay } of CURATED_BOTS) {
    const key = agentKey(name);
    const isNamed = agentKeys(name).some((each) => named.has(each));
    if (isNamed || ![key, ...fallbacksOf(key)].some((each) => engines.has(each))) continue;
    const followed = followedBy(key, named);
    if (!followed?.group.rules.some(({ type }) => type === "disallow")) continue;
    const crawlDelay = ignoresCrawlDelay ? undefined : followed.agent.crawlDelay;
    followed.group.agents.push({ name, line: 0, crawlDelay });
  }
  return copies;
}
