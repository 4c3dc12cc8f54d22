import type { NextConfig } from "next";
import { groupBy } from "../../core/collections.js";
import { warning } from "../../core/diagnostic.js";
import { UNCACHED, varyByHost } from "../../core/http/caching.js";
import { pinnedEnvironment } from "../../core/site/environment.js";
import type { Policy } from "../../core/site/policy.js";
import type { Site } from "../../core/site/site.js";
import { TAG_HEADER } from "../../core/site/tag-header.js";
import { isNoindex } from "../../core/site/tags.js";
import { listOf } from "../../core/wording.js";
import { type Build, fingerprintOf } from "./build.js";
import { type Condition, forwardedIn, hostIn } from "./conditions.js";
import { proxiedPrefixes } from "./rewrites.js";
import { tagEntries } from "./tag-entries.js";

export type Entry = Awaited<ReturnType<NonNullable<NextConfig["headers"]>>>[number];
type Audience = { has?: Condition[]; missing?: Condition[] };

const OWN_TAGS = warning(
  "header-not-sent",
  "Where an X-Robots-Tag of next.config's headers() and a robotsTag rule both match, Next sends only that of headers(). Move its values to robotsTag.",
);
const TOO_MANY_HOSTS = warning(
  "header-not-sent",
  "The config names more hosts than Next's headers() can hold, so hidden hosts get the closed file and no X-Robots-Tag. Use patterns in place of names.",
);

const EVERY_PATH = "/(.*)";
/** Next's hashed files keep their Vary, and a browser should keep them too. */
const ALL_BUT_HASHED_FILES = "/((?!.*_next/static/).*)";

/**
 * The entries of `headers()`, and what the route must know of them. Where several set one header, Next
 * sends the last. So robotsTag comes first, then the app's own entries, and then what hides a host.
 */
export async function planHeaders(
  whole: Site,
  nextConfig: NextConfig,
  ownHeaders: NextConfig["headers"],
) {
  // This comes first, because Next is about to add the basePath to the rewrites' own objects.
  const proxied = await proxiedPrefixes(nextConfig);
  const own = ((await ownHeaders?.()) ?? []).map(withOurSpelling);
  // A build may be promoted to production, so a ROBOTS_ENV that hides is not built in.
  const pinned = whole.only(pinnedEnvironment());
  const site = pinned.main.hide ? whole : pinned;
  const hiding = planHiding(site, valuesOf(own, "Vary"));
  const tagging = planTagging(site, nextConfig, hiding.hosts);
  const warnings = [...hiding.warnings, ...tagging.warnings];
  if (tagging.entries.length > 0 && valuesOf(own, TAG_HEADER).length > 0) warnings.push(OWN_TAGS);
  const build: Build = {
    hosts: hiding.hosts,
    unless: hiding.unless,
    proxied,
    tags: fingerprintOf(site.main),
    noindex: noindexSenders(site, whole.main),
  };
  return { entries: [...tagging.entries, ...own, ...hiding.entries], build, warnings };
}

/**
 * A hidden host gets `noindex`, unless the request forwards a visible one. Next overwrites Vary on App
 * Router pages, so only `no-store` keeps a cache from giving the tagged page to the visible host.
 */
function planHiding(site: Site, ownVary: string[]) {
  const hidden = site.policies.filter(({ hide }) => hide);
  const visible = site.policies.filter(({ hide }) => !hide);
  const hosts = hostIn(site, hidden);
  const unless = hosts.length > 0 ? forwardedIn(site, visible) : [];
  if (!fits([...hosts, ...unless])) {
    return { hosts: [], unless: [], entries: [], warnings: [TOO_MANY_HOSTS] };
  }
  const noindex = hidden[0]?.tags.linesAt("/").join(", ") ?? "";
  const entries = hosts.flatMap((host) => [
    entry(EVERY_PATH, { has: [host] }, { Vary: varyByHost(ownVary) }),
    entry(EVERY_PATH, { has: [host], missing: unless }, { [TAG_HEADER]: noindex }),
    entry(ALL_BUT_HASHED_FILES, { has: [host], missing: unless }, UNCACHED),
  ]);
  return { hosts, unless, entries, warnings: [] };
}

/** The robotsTag of the visible environments. Those with the same rules share their entries. */
function planTagging(site: Site, nextConfig: NextConfig, hiddenHosts: Condition[]) {
  const visible = site.policies.filter(({ hide }) => !hide);
  const entries: Entry[] = [];
  const leftOut = new Set<string>();
  for (const group of groupBy(visible, fingerprintOf).values()) {
    const tags = tagEntries(group[0].tags, nextConfig);
    for (const { path } of tags.leftOut) leftOut.add(path);
    for (const audience of audiencesOf(site, group, hiddenHosts)) {
      for (const { source, value } of tags.entries) {
        entries.push(entry(source, audience, { [TAG_HEADER]: value }));
      }
    }
  }
  const message = `Next's headers() cannot send the robotsTag of ${listOf([...leftOut])}. That needs robots() in a proxy. Once it is there, add this code to accept.`;
  return { entries, warnings: leftOut.size > 0 ? [warning("proxy-needed", message)] : [] };
}

/** The visible environments whose noindex production would meet if it ran on this build. */
function noindexSenders(site: Site, production: Policy): Build["noindex"] {
  return site.policies
    .filter(({ hide, tags }) => !hide && tags.rules.some(({ values }) => isNoindex(values)))
    .map((each) => ({
      tags: fingerprintOf(each),
      hosts: each === site.main ? undefined : hostIn(site, [each]),
    }))
    .filter(({ tags, hosts = [] }) => tags !== fingerprintOf(production) && fits(hosts));
}

/** Vercel takes 16 conditions of 4,096 characters. They also have to fit in an environment variable. */
function fits(conditions: Condition[]): boolean {
  return conditions.length <= 16 && conditions.every(({ value }) => value.length <= 4096);
}

/**
 * The requests that get the tags of some visible environments. Those of `shop.at` go to that Host, and
 * to a hidden Host that forwards it. Production's go to every Host that no other environment names.
 */
function audiencesOf(site: Site, group: Policy[], hiddenHosts: Condition[]): Audience[] {
  const others = site.policies.filter((each) => !each.hide && !group.includes(each));
  if (others.length === 0) return [{}];
  const missing = forwardedIn(site, others);
  const forwarded = hiddenHosts.flatMap((host) =>
    forwardedIn(site, group).map((header) => ({ has: [host, header], missing })),
  );
  return group.includes(site.main)
    ? [{ missing: [...hostIn(site, others), ...hiddenHosts] }, ...forwarded]
    : [...hostIn(site, group).map((host) => ({ has: [host] })), ...forwarded];
}

function entry(source: string, audience: Audience, values: Record<string, string>): Entry {
  const headers = Object.entries(values).map(([key, value]) => ({ key, value }));
  return { source, basePath: false, locale: false, ...audience, headers };
}

function valuesOf(entries: Entry[], name: string): string[] {
  const headers = entries.flatMap((each) => each.headers).filter(({ key }) => key === name);
  return [...new Set(headers.map(({ value }) => value))];
}

/** The last entry wins only over those that spell the header's name in the same case. */
function withOurSpelling(own: Entry): Entry {
  const ours = [TAG_HEADER, "Vary", ...Object.keys(UNCACHED)];
  const spell = (key: string) =>
    ours.find((name) => name.toLowerCase() === key.toLowerCase()) ?? key;
  return { ...own, headers: own.headers.map(({ key, value }) => ({ key: spell(key), value })) };
}
