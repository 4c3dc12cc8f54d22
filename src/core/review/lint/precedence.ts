import { groupBy } from "../../collections.js";
import { type Diagnostic, info, warning } from "../../diagnostic.js";
import { type Rule, ruleText } from "../../robotstxt/document.js";
import type { Site } from "../../site/site.js";
import { listOf, show } from "../../wording.js";
import { type Effect, readEffects, type Tie, withoutLastStars } from "./effects.js";
import type { WrittenRule } from "./written.js";

type Effects = ReadonlyMap<Rule, Effect>;

const quote = (rule: Pick<Rule, "type" | "path">): string => show(ruleText(rule));

/** Rules, and ends of rules, that others make pointless. */
export function* lintPrecedence(site: Site, rules: readonly WrittenRule[]): Iterable<Diagnostic> {
  const effects = new Map(site.policies.flatMap((policy) => [...readEffects(policy)]));
  for (const list of groupBy(rules, (rule) => rule.list).values()) {
    const removable = new Set(list.filter((rule) => isSafe(rule, effects, ({ cover }) => cover)));
    // Left with no rule, a file's group fuses with the next, and a config's starts to inherit.
    const [first] = removable;
    if (first && list.every((rule) => removable.has(rule) || rule.published.length === 0)) {
      removable.delete(first);
    }
    for (const rule of list) {
      const finding =
        findPointless(rule, effects, removable.has(rule)) ?? findIdleStar(rule, effects);
      if (finding) yield { ...finding, ...rule.at };
    }
  }
}

/** Whether something holds of every line that an edit to the rule would change. */
function isSafe(rule: WrittenRule, effects: Effects, holds: (effect: Effect) => unknown): boolean {
  const holdsOf = ({ published }: Pick<WrittenRule, "published">): boolean =>
    published.every((line) => {
      const effect = effects.get(line);
      return effect && holds(effect);
    });
  return rule.published.length > 0 && rule.twins.every(holdsOf) && !rule.isEntangled();
}

function findPointless(
  rule: WrittenRule,
  effects: Effects,
  isRemovable: boolean,
): Diagnostic | undefined {
  const own = rule.published.flatMap((line) => effects.get(line) ?? []);
  const tie = own.find((effect) => effect.tie)?.tie;
  if (tie) return tied(rule, tie);
  const covers = own.flatMap(({ cover }) => cover ?? []);
  const alike = covers.find(({ type }) => type === rule.type);
  if (alike) return isRemovable ? covered(rule, alike) : undefined;
  const isAlwaysBeaten = [...rule.published, ...rule.copies].every(
    (line) => (effects.get(line)?.cover ?? rule).type !== rule.type,
  );
  return covers[0] && isAlwaysBeaten ? overridden(rule, covers[0], isRemovable) : undefined;
}

function findIdleStar(rule: WrittenRule, effects: Effects): Diagnostic | undefined {
  if (!isSafe(rule, effects, ({ hasIdleStar }) => hasIdleStar)) return undefined;
  return info(
    "trailing-wildcard",
    `The last "*" of ${quote(rule)} adds nothing, since every rule matches by prefix. Write ${show(withoutLastStars(rule.path))}.`,
  );
}

function tied(rule: WrittenRule, { allow, bots }: Tie): Diagnostic {
  const names = listOf(bots.map(({ name }) => show(name)));
  return warning(
    "rule-tie",
    `${quote(rule)} ties with ${quote(allow)} for ${names}. Allow wins a tie, so the path stays open. To close it, make that Allow a Disallow.`,
  );
}

function overridden(rule: WrittenRule, winner: Rule, isRemovable: boolean): Diagnostic {
  const otherwise = isRemovable ? " Otherwise you can remove it." : "";
  return warning(
    "overridden-rule",
    `${quote(rule)} never applies: ${quote(winner)} matches all the same URLs and outranks it. If it should apply, narrow that rule.${otherwise}`,
  );
}

function covered(rule: WrittenRule, cover: Rule): Diagnostic {
  return cover.path === rule.path
    ? info(
        "duplicate-rule",
        `${quote(rule)} is already given for the same bots. You can remove it.`,
      )
    : info("shadowed-rule", `${quote(cover)} already covers ${quote(rule)}. You can remove it.`);
}
