import { isRobotsPath } from "../robotstxt/path.js";
import type { Policy } from "../site/policy.js";
import type { Caching } from "./exchange.js";

/** Each CDN puts a header of its own before Cache-Control, and nginx obeys X-Accel-Expires first. */
export const UNCACHED = {
  "Cache-Control": "private, no-store",
  "CDN-Cache-Control": "no-store",
  "Akamai-Cache-Control": "no-store",
  "Cloudflare-CDN-Cache-Control": "no-store",
  "Netlify-CDN-Cache-Control": "no-store",
  "Vercel-CDN-Cache-Control": "no-store",
  "Edge-Control": "no-store",
  "Surrogate-Control": "no-store",
  "X-Accel-Expires": "0",
};

/**
 * A cache files a response under the Host header at best, and any client can send X-Forwarded-Host.
 * So a response that hides more than production's is not stored unless the Host header asks for it.
 *
 * @param byHostHeader What the Host header alone leads to.
 * @param byFramework What the framework's idea of the host leads to.
 */
export function cachingOf(
  target: string,
  policy: Policy,
  byHostHeader = policy,
  byFramework = policy,
): Caching | undefined {
  // Any environment may have a stricter file, but only `hide` adds a tag to every page.
  const hidesMore = (each: Policy): boolean =>
    each !== each.site.main && (each.hide !== undefined || isRobotsPath(target));
  // A visible site must stay cacheable behind a CDN that gives it a hidden name, such as its platform's.
  const isAskedFor = policy === byHostHeader || (byHostHeader.hide && !policy.hide);
  if (hidesMore(policy)) return isAskedFor ? "by-host" : "never";
  return hidesMore(byHostHeader) || hidesMore(byFramework) ? "by-host" : undefined;
}

/** @param vary The response's own Vary header. */
export function cacheHeaders(caching: Caching, vary: readonly string[]): Record<string, string> {
  if (caching === "never") return UNCACHED;
  return vary.includes("*")
    ? {}
    : { Vary: [...vary, "Host, X-Forwarded-Host, Forwarded"].join(", ") };
}
