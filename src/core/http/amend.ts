import { mergeTagLines, TAG_HEADER } from "../site/tag-header.js";
import { UNCACHED, UNCACHED_BY_CDNS, varyByHost } from "./caching.js";
import type { Outcome } from "./exchange.js";

type Amendment = [name: string, lines: string | string[]];

const CDN_AMENDMENTS: Amendment[] = Object.entries(UNCACHED_BY_CDNS);

export function isAmended({ tags, caching }: Outcome): boolean {
  return tags.length > 0 || caching !== undefined;
}

/**
 * The headers to set on a response, ours or the app's.
 *
 * @param own Gives the lines of a header that the response has already.
 */
export function amendments(outcome: Outcome, own: (name: string) => string[]): Amendment[] {
  const lines = outcome.tags.length > 0 ? mergeTagLines([...own(TAG_HEADER), ...outcome.tags]) : [];
  const forCaches = cacheAmendments(outcome, own);
  return lines[0] ? [[TAG_HEADER, lines.length > 1 ? lines : lines[0]], ...forCaches] : forCaches;
}

function cacheAmendments({ answer, caching }: Outcome, own: (name: string) => string[]) {
  // Middleware in front may have put a CDN's own header, or a visitor's cookie, on our answer.
  if (caching === "private") return CDN_AMENDMENTS.filter(([name]) => own(name).length > 0);
  if (caching === "never" || (answer && caching && own("Set-Cookie").length > 0)) {
    return Object.entries(UNCACHED);
  }
  return caching === "by-host" ? Object.entries({ Vary: varyByHost(own("Vary")) }) : [];
}
