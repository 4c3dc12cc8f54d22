import { ensure, uniqueBy } from "../../core/collections.js";
import { effectiveConfigs } from "../../core/config/effective.js";
import type { RobotsConfig } from "../../core/config/schema/types.js";
import { validate } from "../../core/config/schema/validate.js";
import { type Diagnostic, info } from "../../core/diagnostic.js";
import { targetOf } from "../../core/robotstxt/path.js";
import { bareHost, hostPattern } from "../../core/site/hosts.js";
import type { Policy } from "../../core/site/policy.js";
import { isPublicHost } from "../../core/site/public-host.js";
import type { Site } from "../../core/site/site.js";
import { parseUrl } from "../../core/url.js";
import { show } from "../../core/wording.js";
import type { LiveFile } from "./file.js";
import { pathsOn, type Sample, sampleSitemaps } from "./sample.js";

/** Which hosts the live check visits, and which of their pages. */

export interface NamedHost {
  readonly url: URL;
  readonly policy: Policy;
}

/** The hosts that a config names, by `origin` or exactly. Each takes the scheme and port of its origin. */
export function namedHosts(config: RobotsConfig, site: Site): NamedHost[] {
  const hosts = effectiveConfigs(validate(config)).flatMap(({ name, origin, own }) => {
    const exact = (own.value.hosts ?? [])
      .filter((host) => !host.includes("*"))
      .map((host) => Object.assign(new URL(origin ?? "https://host"), { host }));
    const policy = site.named(name);
    // Of several environments with one origin, the site knows which has its host.
    const ofOrigin = origin && new URL(origin);
    const isOwn = ofOrigin && (!isPublic(ofOrigin) || site.forHost(ofOrigin.host) === policy);
    return [...(isOwn ? [ofOrigin] : []), ...exact].map((url) => ({ url, policy }));
  });
  return uniqueBy(hosts, ({ url }) => url.host);
}

export function isPublic({ host }: URL): boolean {
  return isPublicHost(bareHost(host));
}

/** The pages of a host that no config speaks for: its home page, and some from its own sitemaps. */
export async function planWithoutConfig(live: LiveFile, file: Policy | undefined): Promise<Sample> {
  const { url: site, isPublic } = live;
  const urls = (file?.sitemaps ?? []).flatMap(({ url }) => parseUrl(url)?.href ?? []);
  const own = urls.filter((url) => pathsOn([site], [url]).length > 0);
  const { paths, findings } = await sampleSitemaps(own, site, site, isPublic);
  const others = urls
    .filter((url) => !own.includes(url))
    .slice(0, 1)
    .map((url) => {
      const message = `The sitemap ${show(url)} is on another host, so its pages were not read. To read them, compare the site with its config.`;
      return { ...info("other-host", message), file: site.origin };
    });
  return { paths: ["/", ...paths], findings: [...findings, ...others] };
}

/** Production's sitemaps serve each of its hidden hosts, and are read once. */
const samples = new WeakMap<Policy, Promise<Sample>>();

/** The home page, the URLs of `expect`, and some from the sitemaps. A hidden host gets production's. */
export async function planWithConfig(
  config: RobotsConfig,
  policy: Policy,
  { url: site }: LiveFile,
): Promise<Sample> {
  const model = policy.hide ? policy.site.main : policy;
  const origin = new URL(model.origin ?? site);
  const read = (from: URL) =>
    sampleSitemaps(
      model.sitemaps.map(({ url }) => url),
      from,
      origin,
      false,
    );
  const isOrigin = site.host === origin.host;
  let sample = await (policy.hide || isOrigin
    ? ensure(samples, model, () => read(origin))
    : read(site));
  // A preview may be up before production is.
  if (policy.hide && sample.paths.length === 0) sample = await read(site);

  const expected = (validate(config).expect ?? []).flatMap(
    ({ host, allow = [], disallow = [], index = [], noindex = [] }) =>
      [...index, ...noindex, ...allow, ...disallow].flatMap((url) => {
        const owner = host
          ? policy.site.forHost(hostPattern(host))
          : (policy.site.forUrl(url) ?? policy.site.main);
        return owner === model || owner === policy ? (targetOf(url) ?? []) : [];
      }),
  );
  // No crawler looks for the sitemaps on any other host, so there a fault in them is only a warning.
  const findings = sample.findings.map(
    (each): Diagnostic => (isOrigin && !policy.hide ? each : { ...each, severity: "warning" }),
  );
  return { paths: ["/", ...expected, ...sample.paths], findings };
}
