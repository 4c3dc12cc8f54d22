import { uniqueBy } from "../../collections.js";
import { type Rule, ruleText } from "../../robotstxt/document.js";
import { rankOf } from "../../robotstxt/matcher.js";
import { comparablePath } from "../../robotstxt/path.js";
import { type Pattern, patternsOf, readPattern } from "../../robotstxt/pattern.js";
import type { RuleSet } from "../../robotstxt/sections.js";
import { closingRule } from "../../site/closing-rule.js";
import type { Budget } from "./budget.js";
import type { AccessChange } from "./change.js";
import { overlaps, realPath } from "./overlaps.js";
import { PatternIndex } from "./pattern-index.js";

type Access = Omit<AccessChange, "agents" | "environments">;

/** A rule that only one side has, and a path on which it overturns the other side's verdict. */
interface Upset {
  readonly rule: Rule;
  readonly example: string;
}

const EVERY_PATH = readPattern("/");

/**
 * Where two lists of rules give different verdicts. Two rules decide any such path, the winner on
 * each side, and the stronger of the two is missing from the other side, or it would win there
 * too. So it is enough to try each added or removed rule, alone and with each weaker opposite.
 */
export function accessChanges(before: RuleSet, after: RuleSet, budget: Budget): Access[] {
  budget.spend(before.rules.length + after.rules.length);
  const closesAll = closingRule(after);
  const changes = [...upsets(after, before, budget), ...upsets(before, after, budget)].map(
    ({ rule, example }): Access => {
      const deciding = { before: before.match(example), after: after.match(example) };
      const kind = closes(deciding.after) ? "closed" : "opened";
      // Losing the whole site is one change, however many paths were open.
      const path = (kind === "closed" && closesAll ? closesAll : rule).path;
      return { kind, path, example, ...deciding };
    },
  );
  return uniqueBy(changes, ({ kind, path }) => `${kind} ${path}`);
}

function* upsets(own: RuleSet, other: RuleSet, budget: Budget): Iterable<Upset> {
  const shared = new Set(other.rules.map(ruleText));
  const indexOf = (type: Rule["type"]): PatternIndex =>
    new PatternIndex(other.rules.filter((rule) => rule.type === type).flatMap(patternsOf));
  const indexes = { allow: indexOf("allow"), disallow: indexOf("disallow") };

  function findExample(rule: Rule, pattern: Pattern): string | undefined {
    const rank = rankOf(rule.type, pattern.length);
    const otherRank = (path: string): number => leastRankOf(other.matchComparable(path));
    const prevails = (path: string): boolean =>
      own.matchComparable(path) === rule && rank > otherRank(path);
    const isUpset = (path: string): boolean =>
      closes(other.matchComparable(path)) !== closes(rule) && prevails(path);

    function* standIns(): Iterable<string> {
      // A rule that matches a stand-in matches all that it stands for, and no weaker one wins there.
      const alone = [...overlaps([EVERY_PATH, pattern], budget)].filter(prevails);
      if (alone.length === 0) return;
      yield* alone;
      const floor = Math.min(...alone.map(otherRank));
      const type = closes(rule) ? "allow" : "disallow";
      const rivals = indexes[type].near(pattern);
      budget.spend(rivals.length / 32);
      for (const rival of rivals) {
        const isBetween = floor <= rankOf(type, rival.length) && rankOf(type, rival.length) < rank;
        if (isBetween) yield* overlaps([EVERY_PATH, pattern, rival], budget);
      }
    }

    for (const standIn of standIns()) {
      if (isUpset(standIn)) return realPath(standIn, (path) => isUpset(comparablePath(path)));
    }
    return undefined;
  }

  for (const rule of own.rules.filter((each) => !shared.has(ruleText(each)))) {
    const examples = patternsOf(rule).map((pattern) => findExample(rule, pattern));
    const example = examples.find(Boolean);
    if (example) yield { rule, example };
  }
}

function closes(rule: Rule | undefined): boolean {
  return rule?.type === "disallow";
}

/** A rule for an `index.html` has a second, shorter pattern. */
function leastRankOf(rule: Rule | undefined): number {
  return rule
    ? Math.min(...patternsOf(rule).map((pattern) => rankOf(rule.type, pattern.length)))
    : 0;
}
