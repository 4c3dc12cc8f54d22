import { withFamily } from "../../bots/follow.js";
import { uniqueBy } from "../../collections.js";
import { WILDCARD } from "../../robotstxt/agent.js";
import { GAP } from "../../robotstxt/example-path.js";
import { localeOf } from "../../site/locale-prefix.js";
import { type Tag, tagLine } from "../../site/tag-header.js";
import { partsOf, type TagRule, type Tags } from "../../site/tags.js";
import type { Budget } from "./budget.js";
import type { LocalChange } from "./change.js";
import { overlaps, patternOf, realPath } from "./overlaps.js";

/** Paths on which each side treats a locale's prefix in one way. */
interface Region {
  readonly locale: string | undefined;
  /** A stand-in for the paths, and one for the same paths without their prefix. */
  readonly paths: string;
  readonly bare: string;
}

/** A rule as it applies within one region. */
interface Placed {
  readonly rule: TagRule;
  /** The locale that the rule is carried under, as `/de`, or nothing. */
  readonly prefix: string;
  readonly standIns: readonly string[];
}

/** A value that one side sends and the other does not, on some of a rule's paths. */
interface Extra {
  readonly line: string;
  readonly where: Placed;
  readonly at: string;
}

const DEFAULTS = ["all", "index", "follow"];

/** Where the X-Robots-Tag values that a bot obeys differ, however the rules are written. */
export function tagChanges(before: Tags, after: Tags, budget: Budget): LocalChange[] {
  const regions = regionsOf(distinctLocales(before, after));
  const extrasOf = (own: Tags, other: Tags): Extra[] => {
    const all = regions.flatMap((region) => [...extras(own, other, region, budget)]);
    const keyOf = ({ line, where }: Extra): string => `${line} ${where.rule.path}`;
    // What changes without a prefix need not be said again for each locale.
    const plain = new Set(all.filter(({ where }) => where.prefix === "").map(keyOf));
    const telling = all.filter((extra) => extra.where.prefix === "" || !plain.has(keyOf(extra)));
    return uniqueBy(telling, textOf);
  };
  const change = { kind: "robots-tag", agents: [], before: undefined, after: undefined } as const;
  return [
    ...extrasOf(before, after).map((extra) => ({ ...change, before: textOf(extra), at: extra.at })),
    ...extrasOf(after, before).map((extra) => ({ ...change, after: textOf(extra), at: extra.at })),
  ];
}

/** What some tags ask of bots, one value a line. `index` only asks for what a bot does anyway. */
export function tagLinesOf(tags: readonly Tag[]): string[] {
  const forAll = tags.flatMap(({ agent, values }) => (agent ? [] : restrictionsOf(values)));
  return tags.flatMap(({ agent, values }) =>
    restrictionsOf(values)
      .filter((value) => !agent || !forAll.includes(value))
      .map((value) => headerOf(agent, value)),
  );
}

/**
 * The other side can lack a value on a path in two ways: no rule there gives it, or a rule lifts it,
 * as `index` lifts `noindex`. So a rule is tried alone, and then with one such rule for each
 * audience that the bot belongs to.
 */
function* extras(own: Tags, other: Tags, region: Region, budget: Budget): Iterable<Extra> {
  const [ours, theirs] = [place(own, region, budget), place(other, region, budget)];
  const [ourKeys, theirKeys] = [new Set(ours.map(identityOf)), new Set(theirs.map(identityOf))];
  const lifters = theirs.filter(({ rule }) => rule.values.some(mayLift));
  const newLifters = lifters.filter((lifter) => !ourKeys.has(identityOf(lifter)));
  const narrow = (standIns: readonly string[], lifter: Placed): string[] =>
    standIns.flatMap((a) =>
      lifter.standIns.flatMap((b) => [...overlaps([patternOf(a), patternOf(b)], budget)]),
    );

  for (const placed of ours) {
    const isUntouched =
      theirKeys.has(identityOf(placed)) &&
      newLifters.every((lifter) => narrow(placed.standIns, lifter).length === 0);
    if (isUntouched) continue;
    const { agent, values } = placed.rule;
    const keys = agent ? withFamily(agent) : [];
    for (const value of restrictionsOf(values)) {
      const sends = (tags: Tags, path: string): boolean => {
        budget.spend(1 + tags.rules.length / 32);
        return restrictionsOf(tags.valuesFor(agent ?? WILDCARD, path)).includes(value);
      };
      const isExtra = (path: string): boolean => sends(own, path) && !sends(other, path);
      const search = (standIns: readonly string[], where: Placed, depth: number): Extra[] => {
        const found = standIns.find(isExtra);
        if (found) return [{ line: headerOf(agent, value), where, at: realPath(found, isExtra) }];
        const sent = depth > 0 ? standIns.filter((standIn) => sends(own, standIn)) : [];
        if (sent.length === 0) return [];
        return lifters.flatMap((lifter) => search(narrow(sent, lifter), lifter, depth - 1));
      };
      yield* search(placed.standIns, placed, keys.length + 1);
    }
  }
}

/** The locales that both sides have, and that no rule spells out, all behave alike. One will do. */
function distinctLocales(before: Tags, after: Tags): string[] {
  const all = [...after.locales, ...before.locales];
  const spelled = new Set([...before.rules, ...after.rules].map(({ path }) => localeOf(path, all)));
  const isOrdinary = (locale: string): boolean =>
    before.locales.includes(locale) && after.locales.includes(locale) && !spelled.has(locale);
  return uniqueBy(all, (locale) => isOrdinary(locale) || locale);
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

function place(
  { rules, locales }: Tags,
  { locale, paths, bare }: Region,
  budget: Budget,
): Placed[] {
  return rules.flatMap((rule) => {
    const isCarried = locale && locales.includes(locale) && !localeOf(rule.path, locales);
    const within = patternOf(isCarried ? bare : paths);
    const standIns = [...overlaps([within, rule.pattern], budget)].map(
      (standIn) => patternOf(paths).head + standIn.slice(within.head.length),
    );
    return standIns.length > 0 ? { rule, prefix: isCarried ? `/${locale}` : "", standIns } : [];
  });
}

function restrictionsOf(values: readonly string[]): string[] {
  return values.flatMap(partsOf).filter((value) => !DEFAULTS.includes(value));
}

/** A longer rule's `max-snippet:20` also replaces `max-snippet:50`. */
function mayLift(value: string): boolean {
  return DEFAULTS.includes(value) || value.includes(":");
}

function identityOf({ prefix, rule: { agent, path, values } }: Placed): string {
  return `${prefix} ${path} ${tagLine({ agent, values })}`;
}

function headerOf(agent: string | undefined, value: string): string {
  return `X-Robots-Tag: ${tagLine({ agent, values: [value] })}`;
}

function textOf({ line, where }: Extra): string {
  return `${line} on ${where.prefix}${where.rule.path}`;
}
