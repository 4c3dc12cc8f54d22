import { mergeTagLines, TAG_HEADER } from "../site/tag-header.js";
import { UNCACHED, varyByHost } from "./caching.js";
import type { Outcome } from "./exchange.js";

/** Whether the answer is the file. Our other answers are errors, which no cache keeps. */
export function isFile({ answer }: Outcome): boolean {
  return answer !== undefined && answer.status < 400;
}

export function isAmended(outcome: Outcome): boolean {
  return isFile(outcome) || outcome.tags.length > 0 || outcome.caching !== undefined;
}

/**
 * The headers to set on a response, ours or the app's.
 *
 * @param own Gives the lines of a header that the response has already.
 */
export function amendments(
  outcome: Outcome,
  own: (name: string) => string[],
): [name: string, lines: string | string[]][] {
  const { tags } = outcome;
  // Middleware in front may have put a visitor's cookie on our answer, which a cache would hand on.
  const caching = isFile(outcome) && own("Set-Cookie").length > 0 ? "never" : outcome.caching;
  const lines = tags.length > 0 ? mergeTagLines([...own(TAG_HEADER), ...tags]) : [];
  return Object.entries({
    ...(lines[0] && { [TAG_HEADER]: lines.length > 1 ? lines : lines[0] }),
    ...(caching === "by-host" && { Vary: varyByHost(own("Vary")) }),
    ...(caching === "never" && UNCACHED),
  });
}
