import { ensure } from "../../core/collections.js";
import type { RobotsConfig } from "../../core/config/schema/types.js";
import { validate } from "../../core/config/schema/validate.js";
import { type Diagnostic, info, warning } from "../../core/diagnostic.js";
import type { Page } from "../../core/review/pages/page.js";
import { spread } from "../../core/review/pages/spread.js";
import type { Sitemap } from "../../core/robotstxt/document.js";
import { targetOf } from "../../core/robotstxt/path.js";
import { hostPattern } from "../../core/site/hosts.js";
import type { Policy } from "../../core/site/policy.js";
import { parseUrl } from "../../core/url.js";
import { number, show } from "../../core/wording.js";
import type { LiveFile } from "./file.js";
import { isOn } from "./hosts.js";
import { pathsOn, type Sample, sampleSitemaps } from "./sample.js";

/** Which pages of a deployed host are read. */

const MOST_LISTED = 1000;

/** Those of the owner's list that are on the host, or on the origin that it stands in for. */
export function planFromList(listed: readonly Page[], site: URL, policy?: Policy): Sample {
  const origins = [policy?.origin, policy?.hide && policy.site.main.origin];
  const sites = [site, ...origins.flatMap((origin) => (origin ? new URL(origin) : []))];
  const paths = pathsOn(
    sites,
    listed.map(({ url }) => url),
  );
  const message = `The list has ${number(paths.length)} pages of ${site.origin}, of which ${number(MOST_LISTED)} were fetched, spread over its sections.`;
  const findings = paths.length > MOST_LISTED ? [warning("partial-comparison", message)] : [];
  return { paths: paths.length > 0 ? spread(paths, MOST_LISTED) : ["/"], findings };
}

/** With no config to go by: the home page, and some from the sitemaps on the host itself. */
export async function planFromFile(
  sitemaps: readonly Sitemap[],
  { url: site, isPublic }: LiveFile,
): Promise<Sample> {
  const urls = sitemaps.flatMap(({ url }) => parseUrl(url) ?? []);
  const own = urls.filter((url) => isOn(site, url)).map(String);
  const { paths, findings } = await sampleSitemaps(own, site, site, isPublic);
  const other = urls.find((url) => !isOn(site, url));
  const message = `The sitemap ${show(other?.href)} is on another host, so its pages were not read. To read them, compare the site with its config.`;
  const notes = other ? [info("other-host", message)] : [];
  return { paths: ["/", ...paths], findings: [...findings, ...notes] };
}

/** Production's sitemaps serve each of its hidden hosts, and are read once. */
const originSamples = new WeakMap<Policy, Promise<Sample>>();

/** The home page, the URLs of `expect`, and some from the sitemaps. A hidden host gets production's. */
export async function planFromConfig(
  config: RobotsConfig,
  policy: Policy,
  site: URL,
): Promise<Sample> {
  const visible = policy.hide ? policy.site.main : policy;
  const origin = new URL(visible.origin ?? site);
  const sitemaps = visible.sitemaps.map(({ url }) => url);
  const onOrigin = () => ensure(originSamples, visible, () => sampleSitemaps(sitemaps, origin));
  const isOrigin = !policy.hide && site.host === origin.host;
  let sample = isOrigin || policy.hide ? await onOrigin() : undefined;
  // A stand-in for production has sitemaps of its own, and a preview may be up before production is.
  if (!sample || (policy.hide && sample.paths.length === 0)) {
    sample = await sampleSitemaps(sitemaps, site, origin);
  }
  // No crawler looks for the sitemaps on any host but the origin.
  const soften = (each: Diagnostic): Diagnostic => ({ ...each, severity: "warning" });
  const findings = isOrigin ? sample.findings : sample.findings.map(soften);
  return { paths: ["/", ...expectedPaths(config, [visible, policy]), ...sample.paths], findings };
}

function expectedPaths(config: RobotsConfig, policies: readonly [Policy, Policy]): string[] {
  const [{ site }] = policies;
  return (validate(config).expect ?? []).flatMap(({ host, userAgent: _, ...kinds }) =>
    Object.values(kinds)
      .flatMap((urls) => urls ?? [])
      .filter((url) =>
        policies.includes(host ? site.forHost(hostPattern(host)) : (site.forUrl(url) ?? site.main)),
      )
      .flatMap((url) => targetOf(url) ?? []),
  );
}
