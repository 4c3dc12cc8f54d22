import type { Rule } from "../../robotstxt/document.js";
import { ANY_PATH, GAP, standInFor } from "../../robotstxt/example-path.js";
import type { Matcher } from "../../robotstxt/matcher.js";
import { normalizePath } from "../../robotstxt/path.js";
import { isWholeSite, matchesPattern, patternsOf, readPattern } from "../../robotstxt/pattern.js";
import type { Section } from "../../robotstxt/sections.js";
import type { Policy } from "../../site/policy.js";
import { readAudiences } from "./audiences.js";
import { type Claim, Rivals } from "./rivals.js";

/**
 * What a rule adds to its file. Any number of covered rules and idle stars can go at once: no
 * rule changes places with a rival, and a cover is always broader or stronger than what it covers,
 * so that covers never go round in a circle.
 */
export interface Effect {
  /** The rule that gives the same verdicts without this one, for every bot that reads it. */
  readonly cover: Rule | undefined;
  /** Whether it ends in wildcards that decide nothing. */
  readonly hasIdleStar: boolean;
  readonly tie: Tie | undefined;
}

/** An Allow of the same path as a Disallow, and some bots for which it wins. */
export interface Tie {
  readonly allow: Rule;
  readonly bots: readonly Section[];
}

export function withoutLastStars(path: string): string {
  return path.replace(/(?<!\*)\*+$/, "");
}

/** The effect of each rule that can match a URL and that some bot reads. */
export function* readEffects({ index, groups }: Policy): Iterable<[Rule, Effect]> {
  const audienceOf = readAudiences(index.sections.values());
  const rivals = new Rivals(audienceOf);
  const allows = groups.flatMap(({ rules }) => rules.filter(({ type }) => type === "allow"));
  const allowed = new Set(allows.map(({ path }) => normalizePath(path)));
  for (const audience of new Set(audienceOf.values())) {
    const { matcher } = audience.common(audienceOf);
    for (const rule of audience.groups.flatMap(({ rules }) => rules)) {
      const claims = patternsOf(rule).map((pattern) => ({ rule, pattern, audience }));
      const [claim] = claims;
      if (!claim) continue;
      const covers = claims.map((each) => findCover(each, matcher, rivals));
      const mayTie = rule.type === "disallow" && allowed.has(normalizePath(rule.path));
      const effect = {
        cover: covers.includes(undefined) ? undefined : covers[0],
        hasIdleStar: hasIdleStar(claim, rivals),
        tie: mayTie ? findTie(claim) : undefined,
      };
      yield [rule, effect];
    }
  }
}

/** A rule that always beats this one, or else a broader one that could take over from it. */
function findCover(claim: Claim, common: Matcher, rivals: Rivals): Rule | undefined {
  const { rule, pattern } = claim;
  const winner = common.match(standInFor(pattern));
  if (winner && (winner.type !== rule.type || (winner !== rule && winner.path === rule.path))) {
    return winner;
  }
  const isPrefix = pattern.literals.length === 0 && !pattern.anchored;
  const above = (isPrefix ? pattern.head.slice(0, -1) : pattern.head) + GAP;
  const cover = winner === rule ? common.match(above) : winner;
  if (cover?.type !== rule.type || cover === rule) return undefined;
  const outer = readPattern(cover.path);
  // Under a rule for the whole site, others are usually kept for the day that it is lifted.
  if (matchesPattern(outer, ANY_PATH)) return undefined;
  return rivals.canShorten(claim, outer.length) ? cover : undefined;
}

function hasIdleStar(claim: Claim, rivals: Rivals): boolean {
  const { path } = claim.rule;
  const shorter = withoutLastStars(path);
  // `/*` outranks an `Allow: /` that a CDN may add, and a `$` is plain text until it comes last.
  if (shorter === path || isWholeSite(path) || shorter.endsWith("$")) return false;
  return rivals.canShorten(claim, readPattern(shorter).length);
}

function findTie({ rule, pattern, audience }: Claim): Tie | undefined {
  for (const [{ matcher }, sections] of audience.readers) {
    const allow = matcher.match(standInFor(pattern));
    if (allow?.type !== "allow" || normalizePath(allow.path) !== normalizePath(rule.path)) continue;
    const bots = sections.filter(({ explicit }) => explicit);
    if (bots.length > 0) return { allow, bots };
  }
  return undefined;
}
