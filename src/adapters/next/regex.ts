import type { Pattern } from "../../core/robotstxt/pattern.js";

/** Next takes no longer `source`, and Vercel no longer condition. Both add a little to ours. */
export const LONGEST_REGEX = 4000;

/** An entry takes no flags, and some platforms match in one case alone. So `a1` is `[aA]1`. */
export const inAnyCase = (text: string): string =>
  text.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);

/**
 * A pattern as a regular expression: `a*b*c$` is `a(?:(?!b).)*b.*c`. Each literal but the last is
 * taken at its first chance, so that no request can make the expression backtrack for long.
 *
 * @param spell Gives the expression for some literal text.
 * @param any Matches one character of what `*` stands for.
 */
export function regexOf(pattern: Pattern, spell: (text: string) => string, any: string): string {
  const steps = pattern.literals.map(spell).map((literal, index, { length }) => {
    return index < length - 1 ? `(?:(?!${literal})${any})*${literal}` : `${any}*${literal}`;
  });
  return spell(pattern.head) + steps.join("") + (pattern.anchored ? "" : `${any}*`);
}

/** Splits items into as few lists as keep their expressions, side by side, under a length. */
export function inBatches<T>(items: Iterable<T>, regex: (item: T) => string, longest: number) {
  const batches: [T, ...T[]][] = [];
  for (const item of items) {
    const last = batches.at(-1);
    if (last && [...last, item].map(regex).join("|").length < longest) last.push(item);
    else batches.push([item]);
  }
  return batches;
}
