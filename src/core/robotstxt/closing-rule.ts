import type { Rule } from "./document.js";
import { ANY_PATH, exampleOf } from "./example-path.js";
import { ROBOTS_PATH } from "./path.js";
import { patternsOf } from "./pattern.js";
import type { RuleSet } from "./sections.js";

/** The rule that closes every path, if the rules leave none open but robots.txt itself. */
export function closingRule(ruleSet: RuleSet | undefined): Rule | undefined {
  const closing = ruleSet?.matchComparable(ANY_PATH);
  if (closing?.type !== "disallow") return undefined;
  const opens = (rule: Rule): boolean =>
    rule.type === "allow" &&
    !rule.path.startsWith(ROBOTS_PATH) &&
    patternsOf(rule).some((each) => ruleSet?.matchComparable(exampleOf(each))?.type !== "disallow");
  return ruleSet?.groups.some(({ rules }) => rules.some(opens)) ? undefined : closing;
}
