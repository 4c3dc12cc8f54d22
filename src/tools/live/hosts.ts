import { uniqueBy } from "../../core/collections.js";
import { siteOf } from "../../core/config/compile/compile.js";
import { effectiveConfigs } from "../../core/config/effective.js";
import type { RobotsConfig } from "../../core/config/schema/types.js";
import { validate } from "../../core/config/schema/validate.js";
import { bareHost, twinOf } from "../../core/site/hosts.js";
import { isPublicHost } from "../../core/site/public-host.js";

export interface NamedHost {
  readonly url: URL;
  readonly environment: string;
}

/** The hosts that a config names, by `origin` or exactly. Each takes the scheme and port of its origin. */
export function namedHosts(config: RobotsConfig): NamedHost[] {
  const site = siteOf(config);
  const hosts = effectiveConfigs(validate(config)).flatMap(({ name, origin, own }) => {
    const urls = (own.value.hosts ?? [])
      .filter((host) => !host.includes("*"))
      .map((host) => Object.assign(new URL(origin ?? "https://host"), { host }));
    // Of several environments with one origin, the site knows which has its host.
    const url = origin && new URL(origin);
    if (url && (!isPublic(url) || site.forHost(url.host).environment === name)) urls.unshift(url);
    return urls.map((each) => ({ url: each, environment: name }));
  });
  return uniqueBy(hosts, ({ url }) => url.host);
}

/** The environment that a config names for a URL. Here, unlike in a request, a port tells hosts apart. */
export function environmentAt({ host }: URL, config: RobotsConfig): string | undefined {
  const named = namedHosts(config).find(({ url }) => url.host === host);
  return (named ?? siteOf(config).hosts.findNamed(host))?.environment;
}

export function isPublic({ host }: URL): boolean {
  return isPublicHost(bareHost(host));
}

/** Whether a URL is on a site, in either scheme and with or without `www`. */
export function isOn(site: URL, { hostname, port }: URL): boolean {
  const host = bareHost(site.hostname);
  return port === site.port && [host, twinOf(host)].includes(bareHost(hostname));
}
