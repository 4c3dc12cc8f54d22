import type { Budget } from "../../budget.js";
import { ensure } from "../../collections.js";
import type { ConfigPath } from "../../diagnostic.js";
import type { Provenance, Rule } from "../../robotstxt/document.js";
import { covers, standInFor } from "../../robotstxt/example-path.js";
import { rankOf } from "../../robotstxt/matcher.js";
import { normalizePath } from "../../robotstxt/path.js";
import {
  intersects,
  matchesPattern,
  type Pattern,
  readPattern,
  remainders,
} from "../../robotstxt/pattern.js";

/**
 * Makes rules hold under a path prefix as they do at the root. Copying each with the prefix is not
 * enough, since the longest rule wins: `Allow: /de/shop` would beat `Disallow: /*.pdf` where
 * `Allow: /shop` did not. And a wildcard may match the prefix itself, as `/*e` does in `/de/`.
 * So the rules are placed from the weakest up, each long enough to beat the opposite ones below.
 */

/** A step is one comparison of two rules. */
const STEPS_TO_READ_A_RULE = 500;

export interface Carried {
  readonly added: Rule<Provenance>[];
  /** Rules that end in `$` and have no wildcard, and so cannot be made long enough. */
  readonly stuck: Rule<Provenance>[];
}

/** What a rule is to decide under the prefix. */
interface Demand {
  readonly rule: Rule<Provenance>;
  readonly path: string;
  readonly pattern: Pattern;
  /** The rank that the rule has at the root, plus what the prefix adds to every rule. */
  readonly rank: number;
  /** The length of the published rule that matches these paths, if there is one yet. */
  readonly length: number | undefined;
}

/**
 * @param travels Whether a rule is to hold under the prefix. The others stay as they are.
 * @param place The place to give an Allow that only undoes a wildcard's match of the prefix.
 */
export function carryRules(
  rules: readonly Rule<Provenance>[],
  prefix: string,
  travels: (rule: Rule<Provenance>) => boolean,
  place: ConfigPath,
  budget: Budget,
): Carried {
  budget.spend(rules.length * STEPS_TO_READ_A_RULE);
  const carried: Carried = { added: [], stuck: [] };
  const starts = [
    ["/", `${prefix}/`],
    ["/?", `${prefix}?`],
    ["/$", `${prefix}$`],
  ] as const;
  for (const [from, to] of starts) {
    const { wanted, accidental } = findDemands(rules, from, to, travels);
    const open = demandOf({ type: "allow", path: "", place }, to, -1, 0);
    const demands = [open, ...wanted].sort((a, b) => a.rank - b.rank);
    // One URL has one winner, and the rules that it beats count only where they are published.
    const isOneUrl = to.endsWith("$");
    const beaten = isOneUrl ? demands.splice(0, demands.length - 1) : [];
    meetDemands(demands, [...accidental, ...beaten], carried, budget);
  }
  return carried;
}

/** Where each rule should match under `to`, and where it matches there only by accident. */
function findDemands(
  rules: readonly Rule<Provenance>[],
  from: string,
  to: string,
  travels: (rule: Rule<Provenance>) => boolean,
): { wanted: Demand[]; accidental: Demand[] } {
  const [wanted, accidental]: [Demand[], Demand[]] = [[], []];
  const written = new Set(rules.filter((rule) => !travels(rule)).map(({ path }) => path));
  for (const rule of rules) {
    const { length } = normalizePath(rule.path);
    const matched = remainders(rule.path, to);
    const meant = travels(rule) ? remainders(rule.path, from) : matched;
    const rank = travels(rule) ? length + to.length - from.length : length;
    for (const rest of new Set([...meant, ...matched])) {
      const demand = demandOf(rule, to + rest, rank, matched.includes(rest) ? length : undefined);
      // What the config says of `/de/x` itself replaces what it says of `/x`.
      const isReplaced = travels(rule) && written.has(demand.path);
      (meant.includes(rest) && !isReplaced ? wanted : accidental).push(demand);
    }
  }
  return { wanted, accidental };
}

function demandOf(
  rule: Rule<Provenance>,
  path: string,
  counted: number,
  length: number | undefined,
): Demand {
  return { rule, path, pattern: readPattern(path), rank: rankOf(rule.type, counted), length };
}

/**
 * Publishes rules for the demands, weakest first, so that each beats the opposite ones before it.
 *
 * For `Allow: /shop` and the stronger `Disallow: /*.pdf`, it publishes `Allow: /de/shop`. That is
 * now longer than `/*.pdf`, so it publishes `Disallow: /de/*.pdf` as well.
 */
function meetDemands(demands: Demand[], weaker: Demand[], carried: Carried, budget: Budget): void {
  const placed: Record<Rule["type"], Demand[]> = { allow: [], disallow: [] };
  for (const demand of weaker) placed[demand.rule.type].push(demand);

  const strongest = new Map<Pattern, number>();
  const strongestOver = ({ pattern: inner }: Demand): number =>
    ensure(strongest, inner, () => {
      const standIn = standInFor(inner);
      const index = demands.findLastIndex(({ pattern }) => matchesPattern(pattern, standIn));
      budget.spend(demands.length - index);
      return index;
    });

  function publish(demand: Demand, least: number): void {
    const path = padded(demand.path, least);
    if (path === undefined) {
      carried.stuck.push(demand.rule);
      return;
    }
    carried.added.push({ ...demand.rule, path });
    placed[demand.rule.type].push({ ...demand, length: path.length });
  }

  for (const [index, demand] of demands.entries()) {
    const { type } = demand.rule;
    const lengthToBeat = ({ length = -1 }: Demand) => length + (type === "allow" ? 0 : 1);
    const opposites = placed[type === "allow" ? "disallow" : "allow"];
    budget.spend(opposites.length);
    const outer: Demand[] = [];
    for (const opposite of opposites) {
      if (lengthToBeat(opposite) <= (demand.length ?? demand.path.length)) continue;
      // A stronger demand for all of the opposite's paths will deal with it.
      if (!intersects(opposite.pattern, demand.pattern) || strongestOver(opposite) > index)
        continue;
      // `Disallow: /de/*` beats `Allow: /de/shop` as `Disallow: /de/shop*`. Made longer itself, it
      // would also outrank the stronger rules on other paths, which would all have to grow too.
      const path =
        covers(demand.pattern, opposite.pattern) && padded(opposite.path, lengthToBeat(opposite));
      if (path) publish({ ...opposite, rule: demand.rule }, path.length);
      else outer.push(opposite);
    }
    if (demand.length !== undefined && outer.length === 0) placed[type].push(demand);
    else publish(demand, Math.max(0, ...outer.map(lengthToBeat)));
  }
}

/** The same pattern, made at least so long by wildcards that add nothing. */
function padded(path: string, least: number): string | undefined {
  if (path.length >= least) return path;
  if (!path.endsWith("$")) return path.padEnd(least, "*");
  return path.includes("*") ? path.replace("*", "*".repeat(least - path.length + 1)) : undefined;
}
