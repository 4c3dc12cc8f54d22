import type { NextConfig } from "next";
import { groupBy } from "../../core/collections.js";
import { warning } from "../../core/diagnostic.js";
import { cacheHeaders } from "../../core/http/caching.js";
import { pinnedEnvironment } from "../../core/site/environment.js";
import type { Policy } from "../../core/site/policy.js";
import type { Site } from "../../core/site/site.js";
import { TAG_HEADER } from "../../core/site/tag-header.js";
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

/** The app's own entries of `headers()` with ours around them, and what the route must know of ours. */
export async function planHeaders(
  whole: Site,
  nextConfig: NextConfig,
  ownHeaders: NextConfig["headers"],
) {
  // This comes first, because Next is about to add the basePath to the rewrites' own objects.
  const proxied = await proxiedPrefixes(nextConfig);
  const own = (await ownHeaders?.()) ?? [];
  // A build may be promoted to production, so a ROBOTS_ENV that hides is not built in.
  const pinned = whole.only(pinnedEnvironment());
  const site = pinned.main.hide ? whole : pinned;
  const hidden = site.policies.filter(({ hide }) => hide);
  const visible = site.policies.filter(({ hide }) => !hide);
  const hosts = hostIn(site, hidden);
  const unless = hosts.length > 0 ? forwardedIn(site, visible) : [];
  const canHide = fits([...hosts, ...unless]);
  const hiding = canHide ? { hosts, unless } : { hosts: [], unless: [] };
  const build: Build = { ...hiding, proxied, tags: fingerprintOf(site.main) };
  const warnings = canHide ? [] : [TOO_MANY_HOSTS];

  const tagging: Entry[] = [];
  const leftOut = new Set<string>();
  for (const group of groupBy(visible, fingerprintOf).values()) {
    const made = tagEntries(group[0].tags, nextConfig);
    for (const path of made.leftOut) leftOut.add(path);
    for (const audience of audiencesOf(site, group, build.hosts)) {
      tagging.push(
        ...made.entries.map((each) => entry(each.source, audience, TAG_HEADER, each.value)),
      );
    }
  }
  if (leftOut.size > 0) {
    const message = `Next's headers() cannot send the robotsTag of ${listOf([...leftOut])}. That needs robots() in a proxy. Once it is there, add this code to accept.`;
    warnings.push(warning("proxy-needed", message));
  }
  if (tagging.length > 0 && valuesOf(own, TAG_HEADER).length > 0) warnings.push(OWN_TAGS);

  const noindex = hidden[0]?.tags.linesAt("/").join(", ") ?? "";
  const { Vary = "*" } = cacheHeaders("by-host", valuesOf(own, "Vary"));
  const last = build.hosts.flatMap((host) => [
    entry("/(.*)", { has: [host] }, "Vary", Vary),
    entry("/(.*)", { has: [host], missing: build.unless }, TAG_HEADER, noindex),
  ]);
  return { entries: [...tagging, ...own.map(withOurSpelling), ...last], build, warnings };
}

/** Vercel takes 16 conditions of 4,096 characters. They also have to fit in an environment variable. */
function fits(conditions: Condition[]): boolean {
  return conditions.length <= 16 && conditions.every(({ value }) => value.length <= 4096);
}

/** The requests that get the tags which some visible environments share. Hiding overrides these. */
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

function entry(source: string, audience: Audience, key: string, value: string): Entry {
  return { source, basePath: false, locale: false, ...audience, headers: [{ key, value }] };
}

const isNamed = (key: string, name: string): boolean => key.toLowerCase() === name.toLowerCase();

function valuesOf(entries: Entry[], name: string): string[] {
  const headers = entries.flatMap((each) => each.headers).filter(({ key }) => isNamed(key, name));
  return [...new Set(headers.map(({ value }) => value))];
}

/** The last entry wins only over those that spell the header's name in the same case. */
function withOurSpelling(own: Entry): Entry {
  const spell = (key: string) => [TAG_HEADER, "Vary"].find((name) => isNamed(key, name)) ?? key;
  return { ...own, headers: own.headers.map(({ key, value }) => ({ key: spell(key), value })) };
}
