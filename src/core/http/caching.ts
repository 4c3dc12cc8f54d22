import { isRobotsPath } from "../robotstxt/path.js";
import type { Policy } from "../site/policy.js";
import { isNoindex } from "../site/tags.js";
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

/** The hosts that a request names, where more than its Host header may have chosen the policy. */
export interface Hosts {
  readonly header: string | undefined;
  /** The framework's idea of the host, or that of the `host` option. */
  readonly chosen: string | undefined;
  /** Whether the Host header may belong to another tenant than the chosen host does. */
  readonly mayCrossTenants: boolean;
}

/**
 * A cache files a response under the Host header at best, and any client can send X-Forwarded-Host.
 * So a response that hides more than production's is not stored unless the Host header asks for it.
 */
export function cachingOf(policy: Policy, target: string, hosts?: Hosts): Caching | undefined {
  // Any environment may have a stricter file, but only `hide` adds a tag to every page.
  const hidesMore = (each: Policy): boolean =>
    each !== each.site.main && (each.hide !== undefined || isRobotsPath(target));
  if (!hosts) return hidesMore(policy) ? "by-host" : undefined;
  if (hosts.mayCrossTenants && mayHide(policy, target)) return "never";
  const byHeader = policy.site.forHost(hosts.header);
  // A visible site must stay cacheable behind a CDN that gives it a hidden name, such as its platform's.
  const isAskedFor = policy === byHeader || (byHeader.hide && !policy.hide);
  if (hidesMore(policy)) return isAskedFor ? "by-host" : "never";
  return hidesMore(byHeader) || hidesMore(policy.site.forHost(hosts.chosen))
    ? "by-host"
    : undefined;
}

function mayHide({ tags }: Policy, target: string): boolean {
  return isRobotsPath(target) || tags.at(target).some(({ values }) => isNoindex(values));
}

/** A response's own Vary header, with the headers that can name a host. `*` has them already. */
export function varyByHost(own: readonly string[]): string {
  return own.includes("*") ? "*" : [...own, "Host, X-Forwarded-Host, Forwarded"].join(", ");
}
