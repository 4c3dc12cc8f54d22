import { Budget } from "../../budget.js";
import type { Diagnostic } from "../../diagnostic.js";
import { configError } from "../../diagnostic.js";
import type { Provenance } from "../../robotstxt/document.js";
import { type Group, type Rule, ruleText } from "../../robotstxt/document.js";
import { localeOf } from "../../site/locale-prefix.js";
import { show } from "../../wording.js";
import type { GroupDraft } from "./draft.js";
import { carryRules } from "./prefix.js";
import { createSizeMeter } from "./read-back.js";

/** A second or two of work. Real files reach the size limit before they take a third of it. */
const MOST_STEPS = 50_000_000;
const TOO_COMPLEX = configError(
  "locales-too-complex",
  "Repeating these rules under each locale is too much work. Use fewer rules with wildcards or fewer Allows, or give the largest group locales: [] and write its paths for each locale yourself.",
);

/** Adds to each group the rules that give `/de/x` the verdict of `/x`. */
export function localize(groups: readonly Group<Provenance>[], drafts: readonly GroupDraft[]) {
  // A rule keeps the locales of the group that it is written in, also where it is inherited.
  const carriers = new Map(
    drafts.flatMap(({ rules, locales }) => {
      const names = [...locales.keys()];
      return rules.flatMap((rule) =>
        localeOf(rule.path, names) ? [] : [[rule, locales] as const],
      );
    }),
  );
  const problems: Diagnostic[] = [];
  const budget = new Budget(MOST_STEPS, TOO_COMPLEX);
  const measure = createSizeMeter();
  const localized = groups.map((group): Group<Provenance> => {
    const used = new Set(group.rules.flatMap((rule) => carriers.get(rule) ?? []));
    const places = new Map([...used].flatMap((locales) => [...locales]));
    let { rules } = group;
    // Each Allow meets each Disallow under each locale, so a hopeless group is refused unread.
    const allows = rules.filter(({ type }) => type === "allow").length;
    budget.spend(2 * places.size * allows * (rules.length - allows));
    for (const [locale, place] of places) {
      const travels = (rule: Rule<Provenance>): boolean => carriers.get(rule)?.has(locale) === true;
      const { added, stuck } = carryRules(group.rules, `/${locale}`, travels, place, budget);
      measure(added);
      rules = rules.concat(added);
      problems.push(...stuck.map((rule) => cannotCarry(rule, locale)));
    }
    return { ...group, rules };
  });
  return { groups: localized, problems };
}

function cannotCarry(rule: Rule<Provenance>, locale: string): Diagnostic {
  const message = `robots.txt cannot make ${show(ruleText(rule))} win under /${locale}, where a longer rule with a wildcard also matches. Narrow that rule, or give this group locales: [] and write each locale's paths yourself.`;
  return configError("locale-conflict", message, rule.place);
}
