import { distance } from "fastest-levenshtein";

const LONGEST_QUOTE = 120;
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\u00a0]/gu;

/** Spells out control and invisible characters, which could drive a terminal or hide text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character.replace(
      /[\s\S]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    ),
  );
}

/** A value as a message shows it: quoted, printable and short. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "function") return "a function";
  if (value instanceof RegExp) return "a regular expression";
  if (typeof value === "object" && value !== null) return "an object";
  if (typeof value !== "string") return String(value);
  const shown = value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value;
  return `"${printable(shown)}"`;
}

export const number = (amount: number): string => amount.toLocaleString("en");

export function count(amount: number, noun: string): string {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** `a, b and 3 more`. */
export function listOf(items: readonly string[], most = 4): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : show(failure);
}

/** The candidate that `word` most likely misspells, ignoring case. */
export function nearest(
  word: string,
  candidates: Iterable<string>,
  mostEdits: number = Math.ceil(word.length / 3),
): string | undefined {
  let best: string | undefined;
  let fewest = mostEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= fewest) continue;
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}

/** The fix for a word that is not one of `choices`. */
export function suggest(word: unknown, choices: readonly string[]): string {
  const guess = typeof word === "string" ? nearest(word, choices) : undefined;
  return guess ? `Did you mean "${guess}"?` : `Use one of: ${choices.join(", ")}.`;
}
