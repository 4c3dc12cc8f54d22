import { withFamily } from "../../bots/follow.js";
import type { Budget } from "../../budget.js";
import { uniqueBy } from "../../collections.js";
import { WILDCARD } from "../../robotstxt/agent.js";
import { GAP } from "../../robotstxt/example-path.js";
import { overlaps, patternOf, realPath } from "../../robotstxt/overlaps.js";
import { localeOf } from "../../site/locale-prefix.js";
import { tagLine } from "../../site/tag-header.js";
import { restrictionsOf, type TagRule, type Tags } from "../../site/tags.js";
import type { LocalChange } from "./change.js";

/** Paths on which each side treats a locale's prefix in one way. */
interface Region {
  readonly locale: string | undefined;
  /** A stand-in for the paths. */
  readonly paths: string;
  /** A stand-in for the same paths without their prefix. */
  readonly bare: string;
}

/** A rule as it applies within one region. */
interface RegionalRule {
  readonly rule: TagRule;
  /** The locale that the rule is carried under, as `/de`, or nothing. */
  readonly prefix: string;
  readonly standIns: readonly string[];
}

/** A value that one side sends and the other does not, on some of a rule's paths. */
interface Difference extends RegionalRule {
  readonly line: string;
  readonly at: string;
}

/** Where the X-Robots-Tag values that a bot obeys differ, however the rules are written. */
export function tagChanges(before: Tags, after: Tags, budget: Budget): LocalChange[] {
  const regions = regionsOf([...new Set([...after.locales, ...before.locales])]);
  const textOf = ({ line, rule }: Difference, prefix = ""): string =>
    `X-Robots-Tag: ${line} on ${prefix}${rule.path}`;
  const changesOf = (side: "before" | "after", own: Tags, other: Tags): LocalChange[] => {
    const all = regions.flatMap((region) => [...onlySentBy(own, other, region, budget)]);
    // What changes without a prefix need not be said again for each locale.
    const plain = new Set(all.filter(({ prefix }) => !prefix).map((each) => textOf(each)));
    const telling = all.filter((each) => !each.prefix || !plain.has(textOf(each)));
    const change = { kind: "robots-tag", agents: [], before: undefined, after: undefined } as const;
    const changes = telling.map((each) => ({
      ...change,
      [side]: textOf(each, each.prefix),
      at: each.at,
    }));
    return uniqueBy(changes, (each) => each[side]);
  };
  return [...changesOf("before", before, after), ...changesOf("after", after, before)];
}

/**
 * The values that only `own` sends. The other side can lack one in two ways: no rule there gives
 * it, or a rule overrides it. So a rule is tried alone, and then with one such rule for each
 * audience that the bot belongs to.
 *
 * If both have `noindex` on `/docs` and the other adds `index` on `/*.html$`, the first is no
 * difference alone, and the two together give `noindex` at `/docs.html`.
 */
function* onlySentBy(own: Tags, other: Tags, region: Region, budget: Budget): Iterable<Difference> {
  const [ours, theirs] = [rulesIn(own, region, budget), rulesIn(other, region, budget)];
  const [ourKeys, theirKeys] = [new Set(ours.map(identityOf)), new Set(theirs.map(identityOf))];
  const overrides = theirs.filter(({ rule }) => rule.values.some(mayOverride));
  const newOverrides = overrides.filter((override) => !ourKeys.has(identityOf(override)));
  const narrow = (standIns: readonly string[], override: RegionalRule): string[] =>
    standIns.flatMap((a) =>
      override.standIns.flatMap((b) => [...overlaps([patternOf(a), patternOf(b)], budget)]),
    );

  for (const tried of ours) {
    const isUntouched =
      theirKeys.has(identityOf(tried)) &&
      newOverrides.every((override) => narrow(tried.standIns, override).length === 0);
    if (isUntouched) continue;
    const { agent, values } = tried.rule;
    const keys = agent ? withFamily(agent) : [];
    for (const value of restrictionsOf(values)) {
      const line = tagLine({ agent, values: [value] });
      const sends = (tags: Tags, path: string): boolean => {
        budget.spend(1 + tags.rules.length / 32);
        return restrictionsOf(tags.valuesFor(agent ?? WILDCARD, path)).includes(value);
      };
      const differs = (path: string): boolean => sends(own, path) && !sends(other, path);
      const search = (
        standIns: readonly string[],
        where: RegionalRule,
        depth: number,
      ): Difference[] => {
        const found = standIns.find(differs);
        if (found) return [{ ...where, line, at: realPath(found, differs) }];
        const sent = depth > 0 ? standIns.filter((standIn) => sends(own, standIn)) : [];
        if (sent.length === 0) return [];
        return overrides.flatMap((override) => search(narrow(sent, override), override, depth - 1));
      };
      yield* search(tried.standIns, tried, keys.length + 1);
    }
  }
}

/** A prefix ends at one of four characters, or with the path. */
function regionsOf(locales: readonly string[]): Region[] {
  const endings = [...["/", "?", "*", "$"].map((character) => character + GAP), ""];
  return [
    { locale: undefined, paths: `/${GAP}`, bare: `/${GAP}` },
    ...locales.flatMap((locale) =>
      endings.map((ending) => ({
        locale,
        paths: `/${locale}${ending}`,
        bare: ending.startsWith("/") ? ending : `/${ending}`,
      })),
    ),
  ];
}

function rulesIn({ rules, locales }: Tags, region: Region, budget: Budget): RegionalRule[] {
  const { locale, paths, bare } = region;
  return rules.flatMap((rule) => {
    const isCarried = locale && locales.includes(locale) && !localeOf(rule.path, locales);
    const within = patternOf(isCarried ? bare : paths);
    const standIns = [...overlaps([within, rule.pattern], budget)].map(
      (standIn) => patternOf(paths).head + standIn.slice(within.head.length),
    );
    return standIns.length > 0 ? { rule, prefix: isCarried ? `/${locale}` : "", standIns } : [];
  });
}

/** A longer rule's `index` lifts a `noindex`, and its `max-snippet:20` replaces `max-snippet:50`. */
function mayOverride(value: string): boolean {
  return restrictionsOf([value]).length === 0 || value.includes(":");
}

function identityOf({ prefix, rule: { agent, path, values } }: RegionalRule): string {
  return `${prefix} ${path} ${tagLine({ agent, values })}`;
}
