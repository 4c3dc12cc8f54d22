import type { NextConfig } from "next";
import { groupBy, partition } from "../../core/collections.js";
import type { Trial } from "../../core/config/compile/expectations.js";
import type { Site } from "../../core/site/site.js";
import { readTagLines, TAG_HEADER } from "../../core/site/tag-header.js";
import { isNoindex, obeyedValues } from "../../core/site/tags.js";
import { requireTarget } from "../../core/site/target.js";
import { parseUrl } from "../../core/url.js";
import { listOf, show } from "../../core/wording.js";
import type { BuiltEnvironment } from "./build.js";
import { hasNoindex, needProxy } from "./checks.js";
import { forwardedIn, type Hosts, hostIn } from "./conditions.js";
import { type Audience, entry, fit, type HeaderEntry } from "./entry.js";
import { tagEntries } from "./tag-entries.js";

export interface Plan {
  readonly site: Site;
  readonly trials: readonly Trial[];
  readonly environments: readonly BuiltEnvironment[];
  readonly hosts: Hosts;
  readonly hiding: readonly HeaderEntry[];
}

/** The robotsTag of the visible environments. Those with the same rules share their entries. */
export function planTagging(plan: Plan, nextConfig: NextConfig) {
  const { site, trials, environments, hosts, hiding } = plan;
  const visible = environments.filter(({ hide }) => !hide);
  const groups = [...groupBy(visible, ({ fingerprint }) => fingerprint).values()].map((group) => ({
    group,
    ...tagEntries(site.choose(group[0].name).tags, nextConfig),
  }));
  const entries = groups.flatMap(({ group, entries = [] }) =>
    audiencesOf(group, plan).flatMap((audience) =>
      entries.map(({ regex, value }) => entry(regex, audience, { [TAG_HEADER]: value })),
    ),
  );
  if (groups.some((each) => !each.entries) || !fit([...entries, ...hiding])) {
    const isAboutNoindex = visible.some((each) => each.hasNoindex);
    return { entries: [], warnings: [needProxy(site, "so many robotsTag rules", isAboutNoindex)] };
  }

  function sendsNoindex({ agent, url, host, environment }: Trial): boolean {
    const built = hosts.find(host ?? parseUrl(url)?.host ?? "");
    const path = requireTarget(url).slice(1).replace(/\?.*/, "");
    const own = groups.find(({ group }) => group.includes(built))?.entries;
    const sent = own?.findLast(({ regex }) => path.match(`^${regex}$`))?.value ?? "";
    const key = environment.index.keyOfAgent(agent);
    return !!built.hide || isNoindex(obeyedValues(readTagLines([sent]), key));
  }

  const leftOut = groups.flatMap((each) => each.leftOut);
  const paths = listOf([...new Set(leftOut.map(({ path }) => show(path)))]);
  const failed = trials.filter((trial) => sendsNoindex(trial) !== (trial.kind.key === "noindex"));
  const warnings = [
    ...(paths ? [needProxy(site, `the robotsTag of ${paths}`, hasNoindex(leftOut))] : []),
    ...failed.map(({ url }) => needProxy(site, `what expect asks of ${show(url)}`, true)),
  ];
  // A proxy can replace the header of an entry, but cannot take it away.
  return { entries: failed.some(sendsNoindex) ? [] : entries, warnings };
}

/**
 * The requests that get the tags of some visible environments. Those of `shop.at` go to that Host, and
 * to a hidden Host that forwards it. Production's go to every Host that no other environment names.
 */
function audiencesOf(group: BuiltEnvironment[], { environments, hosts }: Plan): Audience[] {
  const [hiding, visible] = partition(environments, ({ hide }) => hide);
  const others = visible.filter((each) => !group.includes(each));
  if (others.length === 0) return [{}];
  const hidden = hostIn(hosts, hiding);
  const missing = forwardedIn(hosts, others);
  const forwarded = hidden.flatMap((host) =>
    forwardedIn(hosts, group).map((header) => ({ has: [host, header], missing })),
  );
  return group.includes(hosts.production)
    ? [{ missing: [...hostIn(hosts, others), ...hidden] }, ...forwarded]
    : [...hostIn(hosts, group).map((host) => ({ has: [host] })), ...forwarded];
}
