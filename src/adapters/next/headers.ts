import type { NextConfig } from "next";
import { partition } from "../../core/collections.js";
import { siteOf } from "../../core/config/compile/compile.js";
import { findBroken, trialsOf } from "../../core/config/compile/expectations.js";
import type { RobotsConfig } from "../../core/config/schema/types.js";
import { validate } from "../../core/config/schema/validate.js";
import { warning } from "../../core/diagnostic.js";
import { UNCACHED, varyByHost } from "../../core/http/caching.js";
import type { Environment } from "../../core/site/environment.js";
import { HostTable, isCatchAll } from "../../core/site/hosts.js";
import type { Site } from "../../core/site/site.js";
import { pinnedEnvironment } from "../../core/site/site.js";
import { TAG_HEADER } from "../../core/site/tag-header.js";
import { type Build, type BuiltEnvironment, fingerprintOf } from "./build.js";
import { checkVercelProduction, findMissingLocales, hasNoindex } from "./checks.js";
import { forwardedIn, hostIn } from "./conditions.js";
import { entry, fit, type HeaderEntry } from "./entry.js";
import { proxiedPrefixes } from "./rewrites.js";
import { planTagging } from "./tagging.js";

const OWN_TAGS = warning(
  "header-not-sent",
  "Where an X-Robots-Tag of next.config's headers() and a robotsTag rule both match, Next sends only that of headers(). Move its values to robotsTag.",
);
const TOO_MANY_HOSTS = warning(
  "header-not-sent",
  "The config names more hosts than Next's headers() can hold, so hidden hosts get the closed file and no X-Robots-Tag. Use patterns in place of names.",
);

/** Next's hashed files keep their Vary, and a browser should keep them too. */
const ALL_BUT_HASHED_FILES = "(?!.*_next/static/).*";
const HIDING = "noindex, nofollow";

/**
 * The entries of `headers()`, and what the route must know of them. Where several set one header, Next
 * sends the last. So robotsTag comes first, then the app's own entries, and then what hides a host.
 */
export async function planHeaders(
  config: RobotsConfig,
  nextConfig: NextConfig,
  ownHeaders: NextConfig["headers"],
) {
  const site = siteOf(config);
  checkVercelProduction(site);
  // This comes first, because Next is about to add the basePath to the rewrites' own objects.
  const proxied = await proxiedPrefixes(nextConfig);
  const own = ((await ownHeaders?.()) ?? []).map(withOurSpelling);
  const warnings = findMissingLocales(site, nextConfig);

  let environments = builtEnvironments(site);
  let hiding = hidingEntries(environments, valuesOf(own, "Vary"));
  if (!fit(hiding)) {
    environments = [environments[0], ...environments.slice(1).filter(({ hide }) => !hide)];
    hiding = [];
    warnings.push(TOO_MANY_HOSTS);
  }
  const trials = trialsOf(validate(config), site).filter(
    (trial) =>
      trial.kind.key.endsWith("index") &&
      environments.some(({ name }) => name === trial.environment.name) &&
      !findBroken(trial, site),
  );
  const hosts = new HostTable(...environments);
  const tagging = planTagging({ site, trials, environments, hosts, hiding }, nextConfig);
  if (tagging.entries.length > 0 && valuesOf(own, TAG_HEADER).length > 0) warnings.push(OWN_TAGS);
  return {
    entries: [...tagging.entries, ...own, ...hiding],
    build: { environments, proxied } satisfies Build,
    warnings: [...warnings, ...tagging.warnings].filter((each) => !site.accepts(each)),
  };
}

/** A build may be promoted to production, so neither a hidden catch-all nor a ROBOTS_ENV that hides is built in. */
function builtEnvironments(site: Site): Build["environments"] {
  const describe = (environment: Environment): BuiltEnvironment => {
    const { name, origin, hide, tags } = environment;
    const hosts = environment.hosts.filter((host) => !(hide && isCatchAll(host)));
    const fingerprint = fingerprintOf(environment);
    return { name, hosts, origin, hide, fingerprint, hasNoindex: hasNoindex(tags.rules) };
  };
  const name = pinnedEnvironment();
  if (name && !site.choose(name).hide) return [describe(site.choose(name))];
  return [describe(site.production), ...site.environments.slice(1).map(describe)];
}

/**
 * A hidden host gets `noindex`, unless the request forwards a visible one. Next overwrites Vary on App
 * Router pages, so only `no-store` keeps a cache from giving the tagged page to the visible host.
 */
function hidingEntries(environments: Build["environments"], ownVary: string[]): HeaderEntry[] {
  const hosts = new HostTable(...environments);
  const [hidden, visible] = partition(environments, ({ hide }) => hide);
  const missing = forwardedIn(hosts, visible);
  return hostIn(hosts, hidden).flatMap((host) => [
    entry(".*", { has: [host] }, { Vary: varyByHost(ownVary) }),
    entry(".*", { has: [host], missing }, { [TAG_HEADER]: HIDING }),
    entry(ALL_BUT_HASHED_FILES, { has: [host], missing }, UNCACHED),
  ]);
}

function valuesOf(entries: HeaderEntry[], name: string): string[] {
  const headers = entries.flatMap((each) => each.headers).filter(({ key }) => key === name);
  return [...new Set(headers.map(({ value }) => value))];
}

/** The last entry wins only over those that spell the header's name in the same case. */
function withOurSpelling(own: HeaderEntry): HeaderEntry {
  const ours = [TAG_HEADER, "Vary", ...Object.keys(UNCACHED)];
  const spell = (key: string) =>
    ours.find((name) => name.toLowerCase() === key.toLowerCase()) ?? key;
  return { ...own, headers: own.headers.map(({ key, value }) => ({ key: spell(key), value })) };
}
