import { type Diagnostic, error } from "../../diagnostic.js";
import { type Group, type Rule, ruleText } from "../../robotstxt/document.js";
import { localeOf } from "../../site/locale-prefix.js";
import { show } from "../../wording.js";
import type { GroupDraft } from "./draft.js";
import { carryRules } from "./prefix.js";
import { createSizeMeter } from "./read-back.js";

export interface Localized {
  readonly groups: Group[];
  readonly problems: Diagnostic[];
}

/** Adds to each group the rules that give `/de/x` the verdict of `/x`. */
export function localize(groups: readonly Group[], drafts: readonly GroupDraft[]): Localized {
  // A rule keeps the locales of the group that it is written in, also where it is inherited.
  const carriers = new Map(
    drafts.flatMap(({ rules, locales }) => {
      const names = [...locales.keys()];
      return rules.flatMap((rule) =>
        localeOf(rule.path, names) ? [] : [[rule, locales] as const],
      );
    }),
  );
  const localized: Localized = { groups: [], problems: [] };
  const measure = createSizeMeter();
  for (const group of groups) {
    const used = new Set(group.rules.flatMap((rule) => carriers.get(rule) ?? []));
    let { rules } = group;
    for (const [locale, line] of new Map([...used].flatMap((locales) => [...locales]))) {
      const travels = (rule: Rule): boolean => carriers.get(rule)?.has(locale) === true;
      const { added, stuck } = carryRules(group.rules, `/${locale}`, travels, line);
      measure(added);
      rules = rules.concat(added);
      localized.problems.push(...stuck.map((rule) => cannotCarry(rule, locale)));
    }
    localized.groups.push({ ...group, rules });
  }
  return localized;
}

function cannotCarry(rule: Rule, locale: string): Diagnostic {
  const message = `robots.txt cannot make ${show(ruleText(rule))} win under /${locale}, where a longer rule with a wildcard also matches. Narrow that rule, or give this group locales: [] and write each locale's paths yourself.`;
  return error("locale-conflict", message, rule.line);
}
