import type { Budget } from "../budget.js";
import { GAP } from "./example-path.js";
import { matchesPattern, type Pattern } from "./pattern.js";

/** Tried in turn, since a rule may hold any one of them. */
const FILLERS = [..."xzq_~!^|", "%00"];

/**
 * Stand-ins for all the texts that match every one of some patterns: their literals, interleaved
 * and overlapped in each possible way, with a `GAP` for whatever lies between. For each such text
 * there is a stand-in that matches no pattern, of any rule, that the text does not. So where two
 * rules win on some path, they also win on one of their stand-ins.
 */
export function* overlaps(patterns: readonly Pattern[], budget: Budget): Iterable<string> {
  const matchesAll = (text: string): boolean =>
    patterns.every((each) => matchesPattern(each, text));
  const start = patterns.reduce((long, { head }) => (head.length > long.length ? head : long), "");
  budget.spend(0.1);
  if (!patterns.every(({ head }) => start.startsWith(head))) return;

  const openings = new Set([start]);
  for (const text of openings) {
    if (matchesAll(text + GAP)) {
      yield text + GAP;
      continue;
    }
    if (matchesAll(text)) yield text;
    for (const pattern of patterns) {
      for (const { longer, isEnd } of continuations(text, pattern)) {
        budget.spend(2 + longer.length / 16);
        if (!isEnd) openings.add(longer);
        else if (matchesAll(longer)) yield longer;
      }
    }
  }
}

/** Each way to add the first literal that a text still lacks: after a gap, or overlapping its end. */
function* continuations(
  text: string,
  { head, literals, anchored }: Pattern,
): Iterable<{ longer: string; isEnd: boolean }> {
  let position = head.length;
  for (const [index, literal] of literals.entries()) {
    const isEnd = anchored && index === literals.length - 1;
    const found = isEnd ? -1 : text.indexOf(literal, position);
    if (found >= 0) {
      position = found + literal.length;
      continue;
    }
    yield { longer: text + GAP + literal, isEnd };
    for (let at = Math.max(position, text.length - literal.length + 1); at < text.length; at++) {
      if (literal.startsWith(text.slice(at))) yield { longer: text.slice(0, at) + literal, isEnd };
    }
    return;
  }
}

/** The pattern of the texts that a stand-in stands for. */
export function patternOf(standIn: string): Pattern {
  const [head = "", ...rest] = standIn.split(GAP);
  const literals = rest.filter((literal) => literal !== "");
  return { head, literals, anchored: !standIn.endsWith(GAP), length: standIn.length };
}

/** The most natural real path that shows what a stand-in has shown. */
export function realPath(standIn: string, shows: (path: string) => boolean): string {
  const shortest = standIn
    .split(GAP)
    .reduce((path, part) => path + (path.endsWith("/") && part.startsWith("/") ? "x" : "") + part);
  const filled = FILLERS.map((filler) => standIn.replaceAll(GAP, filler));
  return [shortest, ...filled].find(shows) ?? shortest;
}
