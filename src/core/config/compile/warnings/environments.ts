import { groupBy } from "../../../collections.js";
import { type Diagnostic, warning } from "../../../diagnostic.js";
import { ruleText } from "../../../robotstxt/document.js";
import { exampleOf, examplesOfBoth, GAP } from "../../../robotstxt/example-path.js";
import { patternsOf, readPattern } from "../../../robotstxt/pattern.js";
import type { RuleSet, Section } from "../../../robotstxt/sections.js";
import { isCatchAll } from "../../../site/hosts.js";
import type { Policy } from "../../../site/policy.js";
import type { Site } from "../../../site/site.js";
import { isNoindex } from "../../../site/tags.js";
import { show } from "../../../wording.js";
import { type EffectiveConfig, placed } from "../../effective.js";
import { closedPaths } from "./openings.js";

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
  const sections = [production, other].flatMap(({ index }) => [...index.sections.values()]);
  const ruleSetIn = (policy: Policy) => (section: Section) =>
    policy.index.follow(section.key)?.ruleSet;
  // The hundred bots of a preset share their rules, so one of them is tried for all.
  for (const [before, alike] of groupBy(sections, ruleSetIn(production))) {
    for (const [after, [{ name }]] of groupBy(alike, ruleSetIn(other))) {
      const opened = before && findOpened(before, after);
      if (opened) return `${show(name)} may fetch ${show(opened)}, which production closes`;
    }
  }
  return undefined;
}

/** A path opens where a Disallow is gone, or where an Allow meets one, as `/docs/` meets `/*.pdf`. */
function findOpened(before: RuleSet, after: RuleSet | undefined): string | undefined {
  const opens = (path: string): boolean =>
    before.matchComparable(path)?.type === "disallow" &&
    after?.matchComparable(path)?.type !== "disallow";
  const closed = closedPaths(before);
  const lost = closed.find(({ example }) => opens(example));
  if (lost) return lost.path;
  const patterns = closed.flatMap(patternsOf);
  const shared = new Set(before.rules.map(ruleText));
  for (const rule of after?.rules.filter(({ type }) => type === "allow") ?? []) {
    const allow = readPattern(rule.path);
    // Trying every pair would slow start-up, and only a new Allow that can win makes a difference.
    const beaten = shared.has(ruleText(rule))
      ? []
      : patterns.filter(({ length }) => length <= allow.length);
    const crossings = beaten.flatMap((pattern) => examplesOfBoth(allow, pattern));
    const opened = [exampleOf(allow), ...crossings].find(opens);
    if (opened) return opened.replaceAll(GAP, "*").replace(/\*+$/, "");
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
