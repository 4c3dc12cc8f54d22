import { countBelow, ensure } from "../collections.js";
import type { OnLine, Provenance, Rule } from "./document.js";
import { LiteralFinder, type Occurrences } from "./literal-finder.js";
import { type Pattern, patternsOf } from "./pattern.js";
import { ROOT, Trie } from "./trie.js";

interface Candidate {
  readonly rule: Rule<Provenance>;
  readonly pattern: Pattern;
  readonly rank: number;
}

/** The rules that share one head. */
interface Branch {
  readonly headLength: number;
  prefix: Candidate | undefined;
  exact: Candidate | undefined;
  /** Rules with wildcards, each filed under its longest literal. */
  wildcards: Map<string, Candidate[]> | undefined;
}

/** Most rules: no `*` or `$`, and nothing to escape or decode. */
const PLAIN_PREFIX = /^\/[!-#&-)+-~]+$/;

const NO_RULES = emptyBranch("");

/**
 * Finds the rule that decides a path, in at most two passes over it and without backtracking:
 * one down a tree of the rules' heads, and one that finds every literal that follows a wildcard.
 */
export class Matcher<From extends Provenance = OnLine> {
  readonly #heads: Trie<Branch>;
  /** Plain prefixes by their character after the slash. They join the tree when a path has it. */
  readonly #waiting: (Rule<From>[] | undefined)[] = [];
  readonly #literals: string[] = [];
  /** Made when a path first meets the head of a rule with a wildcard. */
  #finder: LiteralFinder | undefined;
  readonly #shared: readonly Matcher<From>[];

  /** @param shared Matchers whose rules count too, without being copied. */
  constructor(rules: readonly Rule<From>[], shared: readonly Matcher<From>[] = []) {
    const candidates: Candidate[] = [];
    let length = 0;
    for (const rule of rules) {
      if (rule.type === "disallow" && PLAIN_PREFIX.test(rule.path)) {
        const code = rule.path.charCodeAt(1);
        this.#waiting[code] ??= [];
        this.#waiting[code].push(rule);
        length += rule.path.length;
        continue;
      }
      for (const candidate of candidatesOf(rule)) {
        candidates.push(candidate);
        for (const literal of candidate.pattern.literals) this.#literals.push(literal);
        length += candidate.pattern.head.length;
      }
    }
    this.#heads = new Trie(length);
    this.#shared = shared;
    this.#add(candidates);
  }

  #add(candidates: readonly Candidate[]): void {
    for (const each of candidates) addTo(this.#heads.ensure(each.pattern.head, emptyBranch), each);
  }

  #addWaiting(code: number): void {
    for (const rule of this.#waiting[code] ?? []) this.#add(candidatesOf(rule));
    this.#waiting[code] = undefined;
  }

  /** Takes a path as `comparablePath` returns it. */
  match(path: string): Rule<From> | undefined {
    // Every candidate is one of the rules that were given.
    return this.#best(path)?.rule as Rule<From> | undefined;
  }

  #best(path: string): Candidate | undefined {
    const code = path.length > 1 ? path.charCodeAt(1) : 0;
    if (this.#waiting[code]) this.#addWaiting(code);
    let best: Candidate | undefined;
    for (const other of this.#shared) best = better(best, other.#best(path));
    let found: Occurrences | undefined;
    let node = ROOT;
    do {
      const branch = this.#heads.valueAt(node) ?? NO_RULES;
      best = better(best, branch.prefix);
      if (branch.headLength === path.length) best = better(best, branch.exact);
      if (branch.wildcards) {
        this.#finder ??= new LiteralFinder(this.#literals);
        found ??= this.#finder.find(path);
        if (found.size > 0) best = bestWildcard(best, branch.wildcards, found, path.length);
      }
      node = this.#heads.nextWord(node, path, branch.headLength);
    } while (node !== ROOT);
    return best;
  }
}

/** RFC 9309 §2.2.2: the longer pattern wins, and Allow wins a tie. */
export function rankOf(type: Rule["type"], length: number): number {
  return length * 2 + (type === "allow" ? 1 : 0);
}

function candidatesOf(rule: Rule<Provenance>): Candidate[] {
  return patternsOf(rule).map((pattern) => ({
    rule,
    pattern,
    rank: rankOf(rule.type, pattern.length),
  }));
}

function emptyBranch(head: string): Branch {
  return { headLength: head.length, prefix: undefined, exact: undefined, wildcards: undefined };
}

function addTo(branch: Branch, candidate: Candidate): void {
  const { literals, anchored } = candidate.pattern;
  if (literals.length > 0) {
    const longest = literals.reduce((a, b) => (b.length > a.length ? b : a));
    branch.wildcards ??= new Map();
    ensure(branch.wildcards, longest, () => []).push(candidate);
  } else if (anchored) {
    branch.exact = better(branch.exact, candidate);
  } else {
    branch.prefix = better(branch.prefix, candidate);
  }
}

function better(best: Candidate | undefined, other: Candidate | undefined): Candidate | undefined {
  return other && outranks(other, best) ? other : best;
}

function outranks(candidate: Candidate, best: Candidate | undefined): boolean {
  if (!best) return true;
  return candidate.rank === best.rank
    ? (candidate.rule.line ?? 0) < (best.rule.line ?? 0)
    : candidate.rank > best.rank;
}

function bestWildcard(
  soFar: Candidate | undefined,
  wildcards: ReadonlyMap<string, readonly Candidate[]>,
  found: Occurrences,
  pathLength: number,
): Candidate | undefined {
  let best = soFar;
  for (const literal of found.keys()) {
    for (const candidate of wildcards.get(literal) ?? []) {
      if (outranks(candidate, best) && occursInOrder(candidate.pattern, found, pathLength)) {
        best = candidate;
      }
    }
  }
  return best;
}

function occursInOrder(
  { head, literals, anchored }: Pattern,
  found: Occurrences,
  pathLength: number,
): boolean {
  let position = head.length;
  let lastEnd = position;
  for (const literal of literals) {
    const starts = found.get(literal) ?? [];
    const start = starts[countBelow(starts, position)];
    if (start === undefined) return false;
    position = start + literal.length;
    lastEnd = (starts.at(-1) ?? start) + literal.length;
  }
  return !anchored || lastEnd === pathLength;
}
