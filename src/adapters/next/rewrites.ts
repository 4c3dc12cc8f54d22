import type { NextConfig } from "next";
import { localeOf, withoutLocale } from "../../core/site/locale-prefix.js";

/** `/blog` for `/blog/:slug*`, and nothing for `/:path*`. */
const prefixOf = (route: string): string => route.replace(/[/.]?[:({*?\\].*|\/$/, "");

/**
 * What the paths start with that `rewrites` sends to another server, since Next adds no header to those.
 * A rewrite of `/blog/:slug` to `https://blog.example` gives `/blog`, and under i18n `/de/blog` too.
 */
export async function proxiedPrefixes(nextConfig: NextConfig): Promise<string[]> {
  const given = (await nextConfig.rewrites?.()) ?? [];
  const phases = Array.isArray(given)
    ? [given]
    : [given.beforeFiles, given.afterFiles, given.fallback];
  const locales = nextConfig.i18n?.locales ?? [];
  const bare = (route: string): string => {
    const locale = localeOf(route, locales);
    return prefixOf(locale ? withoutLocale(route, locale) : route);
  };
  const proxied: { prefix: string; base: string }[] = [];
  // A rewrite within the app may lead to a later one that leaves it.
  for (const { source, destination, basePath } of phases.flatMap((each) => each ?? []).reverse()) {
    const to = bare(destination);
    const leadsOut = proxied.some(({ prefix }) => prefix.startsWith(to) || to.startsWith(prefix));
    const base = basePath === false ? "" : (nextConfig.basePath ?? "");
    if (leadsOut || !destination.startsWith("/")) proxied.push({ prefix: bare(source), base });
  }
  const starts = ["", ...locales.map((locale) => `/${locale}`)];
  return proxied.flatMap(({ base, prefix }) => starts.map((each) => base + each + prefix || "/"));
}
