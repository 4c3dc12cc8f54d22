import { isRobotsPath } from "../robotstxt/path.js";
import type { Policy } from "../site/policy.js";
import { isNoindex } from "../site/tags.js";
import type { Caching } from "./exchange.js";

/** Each CDN puts a header of its own before Cache-Control, and nginx obeys X-Accel-Expires first. */
const UNCACHED = {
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
 * @param byHost What the Host header alone leads to. Missing if that may be another tenant.
 */
export function cachingOf(
  policy: Policy,
  byHost: Policy | undefined,
  target: string,
): Caching | undefined {
  const isFile = isRobotsPath(target);
  if (!byHost) {
    const hides = isFile || policy.tags.at(target).some(({ values }) => isNoindex(values));
    return hides ? "never" : undefined;
  }
  if (hidesMore(policy, isFile)) return policy === byHost ? "by-host" : "never";
  // Production must stay cacheable behind a proxy that gives it a hidden name, such as its platform's.
  return hidesMore(byHost, isFile) ? "by-host" : undefined;
}

/** Than production does. Any environment may have a stricter file, but only `hide` adds a tag. */
function hidesMore(policy: Policy, isFile: boolean): boolean {
  return policy !== policy.site.main && (isFile || policy.hide !== undefined);
}

/** @param vary The response's own Vary header. */
export function cacheHeaders(caching: Caching, vary: readonly string[]): Record<string, string> {
  if (caching === "never") return UNCACHED;
  return vary.includes("*") ? {} : { Vary: [...vary, "Host, X-Forwarded-Host"].join(", ") };
}
