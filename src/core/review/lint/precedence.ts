import { ensure } from "../../collections.js";
import { type Diagnostic, warning } from "../../diagnostic.js";
import { agentKey } from "../../robotstxt/agent.js";
import { type Group, located, ruleText } from "../../robotstxt/document.js";
import { standInFor } from "../../robotstxt/example-path.js";
import { Matcher } from "../../robotstxt/matcher.js";
import { normalizePath } from "../../robotstxt/path.js";
import { patternsOf } from "../../robotstxt/pattern.js";
import type { Environment } from "../../site/environment.js";
import { listOf, show } from "../../wording.js";
import type { WrittenRule } from "./written.js";

/** Rules that lose to an opposite rule on all of their URLs. */
export function lintPrecedence(
  environment: Environment,
  rules: readonly WrittenRule[],
): Diagnostic[] {
  const allows = rules.filter(({ type }) => type === "allow");
  const allowed = new Set(allows.map(({ path }) => normalizePath(path)));
  const matchers = new Map<Group, Matcher>();
  return rules.flatMap((rule) => {
    const standIns = patternsOf(rule).map(standInFor);
    const mayTie = rule.type === "disallow" && allowed.has(normalizePath(rule.path));
    const tie = mayTie && standIns[0] && findTie(environment, rule, standIns[0]);
    if (tie) return located(tie, rule);
    const winners = rule.groups.flatMap((group) =>
      standIns.map((path) => ensure(matchers, group, () => new Matcher(group.rules)).match(path)),
    );
    if (!winners[0] || winners.some((winner) => winner?.type === rule.type)) return [];
    const message = `${show(ruleText(rule))} never applies: ${show(ruleText(winners[0]))} matches all the same URLs and outranks it. If it should apply, narrow that rule.`;
    return located(warning("overridden-rule", message), rule);
  });
}

/** The Allow may be in another group, so each bot's merged rules are asked. */
function findTie(
  { index }: Environment,
  rule: WrittenRule,
  standIn: string,
): Diagnostic | undefined {
  const losers = rule.groups
    .flatMap(({ agents }) => agents)
    .filter(({ name }) => {
      const winner = index.sections.get(agentKey(name))?.ruleSet.matcher.match(standIn);
      return winner?.type === "allow" && normalizePath(winner.path) === normalizePath(rule.path);
    });
  if (losers.length === 0) return undefined;
  const message = `${show(ruleText(rule))} ties with ${show(`Allow: ${rule.path}`)} for ${listOf(losers.map(({ name }) => show(name)))}. Allow wins a tie, so the path stays open. To close it, make that Allow a Disallow.`;
  return warning("rule-tie", message);
}
