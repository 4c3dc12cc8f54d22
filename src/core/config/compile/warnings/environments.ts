import { type Diagnostic, warning } from "../../../diagnostic.js";
import { exampleOf } from "../../../robotstxt/example-path.js";
import { isLive, readPattern } from "../../../robotstxt/pattern.js";
import type { RuleSet } from "../../../robotstxt/sections.js";
import { isCatchAll } from "../../../site/hosts.js";
import type { Policy } from "../../../site/policy.js";
import type { Site } from "../../../site/site.js";
import { isNoindex } from "../../../site/tags.js";
import { show } from "../../../wording.js";
import { type EffectiveConfig, placed } from "../../effective.js";

/** How an environment may harm production, or lose what production keeps from crawlers. */
export function findEnvironmentWarnings({ name, own }: EffectiveConfig, site: Site): Diagnostic[] {
  const { hide, hosts, inherit, groups, robotsTag } = own.value;
  if (hide) {
    return placed(hosts, [...own.at, "hosts"])
      .filter(({ value }) => isCatchAll(value))
      .map(({ value, at }) => {
        const message = `${show(value)} hides every public host but production's own. A CDN may send production's requests under another name, such as its platform's, and then all of production gets noindex. Name the hosts to hide, or set ROBOTS_ENV=production in production.`;
        return { ...warning("hidden-catch-all", message), path: at };
      });
  }
  if (inherit !== undefined) return [];
  const losses = {
    groups: groups && findOpenedPath(site.main, site.named(name)),
    robotsTag: robotsTag && findLostNoindex(site.main, site.named(name)),
  };
  return Object.entries(losses).flatMap(([key, loss]) => {
    if (!loss) return [];
    const message = `In ${show(name)}, ${loss}: an environment's own ${key} replace production's. Give it inherit: true to add to them, or inherit: false if you mean it.`;
    return { ...warning("environment-opens-path", message), path: [...own.at, key] };
  });
}

function findOpenedPath(production: Policy, other: Policy): string | undefined {
  const tried = new Map<RuleSet, Set<RuleSet | undefined>>();
  for (const { key, name } of [
    ...production.index.sections.values(),
    ...other.index.sections.values(),
  ]) {
    const [before, after] = [production, other].map(({ index }) => index.follow(key)?.ruleSet);
    // The hundred bots of a preset share their rules.
    if (!before || tried.get(before)?.has(after)) continue;
    tried.set(before, (tried.get(before) ?? new Set()).add(after));
    const opened = [...before.rules, ...(after?.rules ?? [])].find(({ path }) => {
      const example = exampleOf(readPattern(path));
      const closes = (ruleSet?: RuleSet) => ruleSet?.matchComparable(example)?.type === "disallow";
      return isLive(path) && closes(before) && !closes(after);
    });
    if (opened) return `${show(name)} may fetch ${show(opened.path)}, which production closes`;
  }
  return undefined;
}

function findLostNoindex(production: Policy, other: Policy): string | undefined {
  const lost = production.tags.rules.find(({ agent = "*", pattern }) => {
    const hides = ({ tags }: Policy) => isNoindex(tags.valuesFor(agent, exampleOf(pattern)));
    return hides(production) && !hides(other);
  });
  return lost && `${show(lost.path)} loses the noindex that it has in production`;
}
