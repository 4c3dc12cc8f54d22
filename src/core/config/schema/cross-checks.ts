import { presetNames } from "../../bots/catalog.js";
import { ensure } from "../../collections.js";
import { error } from "../../diagnostic.js";
import { PRODUCTION } from "../../site/environment.js";
import { hostPattern, isCatchAll } from "../../site/hosts.js";
import { pinnedEnvironment } from "../../site/site.js";
import { show, suggest } from "../../wording.js";
import { type EffectiveConfig, effectiveConfigs, placed } from "../effective.js";
import type { Valid } from "./mapping.js";
import type { Place } from "./place.js";
import type { Expectation, GroupConfig, RobotsConfig } from "./types.js";
import { DIRECTIVE_NAME, isRelativeUrl } from "./values.js";

/** Checks that span several keys. They also run beside other problems, so that all are reported together. */

export function checkGroup(group: Valid<GroupConfig>, place: Place): void {
  const { userAgent = [], bots = [], except = [] } = group;
  if (userAgent.length + bots.length === 0) {
    const message = 'This group names no bot. Add userAgent ("*" for all) or bots.';
    place.report(error("missing-agent", message));
  }
  if (group.inherit === false && !group.allow && !group.disallow) {
    const message =
      "This group inherits nothing and has no rules. To allow its bots everything, add disallow: [].";
    place.at("inherit").report(error("missing-rules", message));
  }
  if (place.at("bots").isFaulty || group.bots?.length === 0) return;
  const members = bots.flatMap(presetNames);
  for (const [index, name] of except.entries()) {
    const isMember = members.some((member) => member.toLowerCase() === name.toLowerCase());
    if (isMember || place.at("except", index).isFaulty) continue;
    const fix = members.length > 0 ? suggest(name, members) : "Use except only together with bots.";
    const message = `${show(name)} is not among this group's bots. ${fix}`;
    place.at("except", index).report(error("unknown-exception", message));
  }
}

export function checkSignal(signal: object, place: Place): void {
  const keys = Object.keys(signal).filter((key) => key !== "path");
  if (keys.length === 0 && !place.isFaulty) {
    const message = "This signal says nothing. Add a key such as search: true.";
    place.report(error("empty-value", message));
  }
  for (const key of keys.filter((each) => !DIRECTIVE_NAME.test(each))) {
    const message = `${show(key)} cannot be a signal's key. Use letters, digits and "-".`;
    place.at(key).report(error("invalid-directive", message));
  }
}

export function checkExpectation(expectation: Valid<Expectation>, place: Place): void {
  if (place.isFaulty) return;
  const { userAgent, allow, disallow, index, noindex, host } = expectation;
  if (userAgent.length === 0 || ![allow, disallow, index, noindex].some((urls) => urls?.length)) {
    const message =
      "This expectation checks nothing. Give it a userAgent, and allow, disallow, index or noindex.";
    place.report(error("empty-value", message));
  }
  if (host?.includes("*")) {
    const message = `${show(host)} is a pattern. Give one host that it matches.`;
    place.at("host").report(error("invalid-host", message));
  }
}

export function checkConfig(site: Valid<RobotsConfig>, place: Place): void {
  for (const effective of effectiveConfigs(site)) requireAbsoluteUrls(effective, place);
  for (const [name, environment] of Object.entries(site.environments ?? {})) {
    const here = place.at("environments", name);
    if (name.toLowerCase() === PRODUCTION) {
      const message = `The top level is ${PRODUCTION}. Move these settings there.`;
      here.report(error("reserved-environment", message));
    }
    if (environment.hide === "disallow" && environment.groups) {
      const message =
        "hide: disallow closes the site to all, so these groups would not be published. Remove one of the two.";
      here.at("groups").report(error("hidden-groups", message));
    }
  }
  checkHostOwners(site, place);
}

function checkHostOwners({ origin, environments = {} }: Valid<RobotsConfig>, place: Place): void {
  const ownHost = origin && !place.at("origin").isFaulty && hostPattern(new URL(origin).host);
  const owners = new Map<string, string>();
  for (const [name, { hosts }] of Object.entries(environments)) {
    for (const { value, at } of placed(hosts, ["environments", name, "hosts"])) {
      if (place.at(...at).isFaulty) continue;
      const refuse = (reason: string) =>
        place.at(...at).report(error("host-conflict", `${show(value)} ${reason}`));
      const host = hostPattern(value);
      const owner = ensure(owners, host, () => name);
      if (owner !== name) {
        refuse(`already selects ${show(owner)}. List it under one environment.`);
      } else if (host === ownHost && pinnedEnvironment() !== name) {
        // Staging may well set the variable in `origin` to its own URL.
        refuse(
          `is the host of origin, which is production. Remove it here, or, if this is ${show(name)}, set ROBOTS_ENV.`,
        );
      } else if (isCatchAll(host) && origin === undefined) {
        refuse("would also catch production. Set origin, whose host is always left out.");
      }
    }
  }
}

function requireAbsoluteUrls(config: EffectiveConfig, place: Place): void {
  if (config.origin !== undefined) return;
  const groupLicenses = config.groups.flatMap(({ value, at }) =>
    placed(value.license, [...at, "license"]),
  );
  for (const { value: url, at } of [...config.sitemaps, ...config.license, ...groupLicenses]) {
    // Environments share most of their values, and each needs saying once.
    if (!isRelativeUrl(url) || place.at(...at).isFaulty) continue;
    const message = `Crawlers ignore the relative URL ${show(url)}. Set origin, such as "https://example.com", or give the full URL.`;
    place.at(...at).report(error("missing-origin", message));
  }
}
