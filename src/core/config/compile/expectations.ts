import { configError, type Diagnostic, placeOf } from "../../diagnostic.js";
import { ruleText } from "../../robotstxt/document.js";
import { hostPattern } from "../../site/hosts.js";
import type { Policy } from "../../site/policy.js";
import type { Site } from "../../site/site.js";
import { isNoindex } from "../../site/tags.js";
import { show } from "../../wording.js";
import type { Valid } from "../schema/mapping.js";
import type { RobotsConfig } from "../schema/types.js";

/** Says why a URL is not as expected, if it is not. */
type Test = (policy: Policy, agent: string, url: string) => string | undefined;

const isOpen = accessIs(true);
const isNotTagged: Test = (policy, agent, url) =>
  isNoindex(policy.robotsTag(agent, url)) ? "it gets a noindex header" : undefined;
const isTagged: Test = (policy, agent, url) =>
  isNoindex(policy.robotsTag(agent, url)) ? undefined : "it gets no noindex header";

const KINDS = [
  { key: "allow", wanted: "open to", tests: [isOpen] },
  { key: "disallow", wanted: "closed to", tests: [accessIs(false)] },
  { key: "index", wanted: "indexable by", tests: [isOpen, isNotTagged] },
  { key: "noindex", wanted: "noindex for", tests: [isTagged] },
] as const;

export function findBrokenExpectations(
  { expect = [] }: Valid<RobotsConfig>,
  site: Site,
): Diagnostic[] {
  return expect.flatMap(({ host, userAgent, ...urls }, index) => {
    const policy = host ? site.forHost(hostPattern(host)) : site.main;
    const where = host ? ` on ${show(host)}, which gets ${show(policy.environment)}` : "";
    return KINDS.flatMap(({ key, wanted, tests }) =>
      (urls[key] ?? []).flatMap((url, position) =>
        userAgent.flatMap((agent) => {
          const cause = tests.map((test) => test(policy, agent, url)).find(Boolean);
          if (!cause) return [];
          const message = `${show(url)} should be ${wanted} ${show(agent)}${where}, but ${cause}. Change the rules or the expectation.`;
          return configError("broken-expectation", message, ["expect", index, key, position]);
        }),
      ),
    );
  });
}

function accessIs(wanted: boolean): Test {
  return (policy, agent, url) => {
    const { allowed, rule, group } = policy.check(agent, url);
    if (allowed === wanted) return undefined;
    if (group === undefined) return "no group applies to it";
    if (!rule) return `no rule of the group for ${show(group)} matches`;
    const place = placeOf({ path: policy.trace?.paths[rule.line - 1] ?? [] });
    return `${show(ruleText(rule))}${place && ` (${place})`} ${allowed ? "opens" : "closes"} it`;
  };
}
