import { mergeTagLines, TAG_HEADER } from "../site/tag-header.js";
import { cacheHeaders } from "./caching.js";
import type { Outcome } from "./exchange.js";

export function isAmended({ answer, tags, caching }: Outcome): boolean {
  return answer !== undefined || tags.length > 0 || caching !== undefined;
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
  const { answer, tags } = outcome;
  // Middleware in front may have put a visitor's cookie on our answer, which a cache would hand on.
  const caching = answer && own("Set-Cookie").length > 0 ? "never" : outcome.caching;
  const lines = tags.length > 0 ? mergeTagLines([...own(TAG_HEADER), ...tags]) : [];
  return Object.entries({
    ...(lines[0] && { [TAG_HEADER]: lines.length > 1 ? lines : lines[0] }),
    ...(caching && cacheHeaders(caching, own("Vary"))),
  });
}
