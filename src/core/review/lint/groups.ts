import { findBot } from "../../bots/catalog.js";
import { fallbacksOf } from "../../bots/follow.js";
import { findClosedSite } from "../../config/compile/warnings/closed-site.js";
import { findOpenings } from "../../config/compile/warnings/openings.js";
import { type Diagnostic, info, warning } from "../../diagnostic.js";
import { agentKey, googleCut, WILDCARD } from "../../robotstxt/agent.js";
import type { Group } from "../../robotstxt/document.js";
import { closingRule } from "../../site/closing-rule.js";
import type { Policy } from "../../site/policy.js";
import { show } from "../../wording.js";

export function* lintGroups(policy: Policy, rawLines: readonly string[]): Iterable<Diagnostic> {
  for (const group of policy.groups) yield* findFusion(group, rawLines);
  if (!policy.hide) yield* findClosedToOthers(policy);
  // For a config, the rest are among its own warnings.
  if (policy.trace) return;
  yield* findClosedSite(policy.index);
  const fix = "Repeat that group's rules in this one, unless you mean it.";
  // `Mediapartners-Google*` is a common way to name a bot that never reads `*`.
  const formerKeys = (key: string) => fallbacksOf(findBot(key) ? key : googleCut(key));
  yield* findOpenings(policy.index.sections, formerKeys, () => fix);
}

export function findFusion({ agents, rules }: Group, rawLines: readonly string[]): Diagnostic[] {
  if (!rules.some(({ type, path }) => type === "disallow" && path !== "")) return [];
  // Long lists of unwanted bots often have blank lines in them, and are meant as one group.
  const blankCounts = agents.length === 2 || agents.some(({ name }) => name === WILDCARD);
  return agents.slice(0, -1).flatMap((agent, index) => {
    const next = agents[index + 1] ?? agent;
    const between = rawLines.slice(agent.line, next.line - 1);
    const looksApart = between.some(
      (text) => /^\s*[^#\s]/.test(text) || (blankCounts && text.trim() === ""),
    );
    if (!looksApart || agentKey(agent.name) === agentKey(next.name)) return [];
    const message = `The group for ${show(agent.name)} has no Allow or Disallow line, so Google fuses it with the group for ${show(next.name)} and applies those rules. Give it a rule, even an empty "Disallow:", or list the names together.`;
    return warning("fused-groups", message, agent.line);
  });
}

function findClosedToOthers({ index }: Policy): Diagnostic[] {
  const rule = closingRule(index.follow(WILDCARD)?.ruleSet);
  if (!rule || findClosedSite(index).length > 0) return [];
  const message = "The whole site is closed to every bot that has no group of its own.";
  return [info("site-closed", message, rule.line)];
}
