import { type Diagnostic, error, placeOf, warning } from "../../diagnostic.js";
import { ruleText } from "../../robotstxt/document.js";
import { comparablePath, targetOf } from "../../robotstxt/path.js";
import { HostTable, hostPattern } from "../../site/hosts.js";
import type { Inspection, Policy } from "../../site/policy.js";
import type { Site } from "../../site/site.js";
import { isNoindex } from "../../site/tags.js";
import { requireTarget } from "../../site/target.js";
import { show } from "../../wording.js";
import { placed } from "../effective.js";
import type { Valid } from "../schema/mapping.js";
import type { RobotsConfig } from "../schema/types.js";

/** What each key of an expectation asks of a URL, and the words for it. */
const KINDS: readonly Kind[] = [
  { key: "allow", wanted: "open to", holds: ({ allowed }) => allowed },
  { key: "disallow", wanted: "closed to", holds: ({ allowed }) => !allowed },
  { key: "index", wanted: "indexable by", holds: ({ indexable }) => indexable },
  { key: "noindex", wanted: "noindex for", holds: ({ robotsTag }) => isNoindex(robotsTag) },
];

interface Kind {
  readonly key: "allow" | "disallow" | "index" | "noindex";
  readonly wanted: string;
  holds(answer: Inspection): boolean;
}

/** One URL of an `expect` entry, for one of its agents. */
interface Trial {
  readonly kind: Kind;
  readonly agent: string;
  readonly url: string;
  readonly host: string | undefined;
}

export function findBrokenExpectations(
  { expect = [] }: Valid<RobotsConfig>,
  site: Site,
): Diagnostic[] {
  return expect.flatMap(({ host, userAgent, ...urls }, index) =>
    KINDS.flatMap((kind) =>
      placed(urls[kind.key], ["expect", index, kind.key]).flatMap(({ value: url, at: path }) =>
        userAgent.flatMap((agent) => {
          const broken = findBroken({ kind, agent, url, host }, site);
          return broken ? { ...broken, path } : [];
        }),
      ),
    ),
  );
}

function findBroken(trial: Trial, site: Site): Diagnostic | undefined {
  const { kind, agent, url, host } = trial;
  const policy = host ? site.forHost(hostPattern(host)) : (site.forUrl(url) ?? site.main);
  const answer = policy.inspect(agent, requireTarget(url));
  if (kind.holds(answer)) return undefined;
  const where =
    host || policy !== site.main
      ? ` on ${show(host ?? new URL(url).host)}, which gets ${show(policy.environment)}`
      : "";
  const message = `${show(url)} should be ${kind.wanted} ${show(agent)}${where}, but ${causeOf(kind.key, answer, policy)}. Change the rules or the expectation.`;
  return (mayHaveHeld(trial, site) ? warning : error)("broken-expectation", message);
}

/**
 * A stored config must load, and formats 1 and 2 tried a URL as it was written, on the environment
 * that `host` and the written `hosts` picked. What held then only warns, and fails `lint`.
 */
function mayHaveHeld({ kind, agent, url, host }: Trial, site: Site): boolean {
  const target = requireTarget(url);
  if (target !== comparablePath(targetOf(url) ?? url)) return true;
  const withoutOrigin = (policy: Policy) => ({ hosts: policy.hosts, hide: policy.hide, policy });
  const written = new HostTable(
    withoutOrigin(site.main),
    site.policies.slice(1).map(withoutOrigin),
  );
  const policy = host ? written.find(hostPattern(host)).policy : site.main;
  return kind.holds(policy.inspect(agent, target));
}

function causeOf(key: Kind["key"], answer: Inspection, { trace }: Policy): string {
  const { allowed, rule, group } = answer;
  if (key === "noindex") return "it gets no noindex header";
  if (key === "index" && allowed) return "it gets a noindex header";
  if (group === undefined) return "no group applies to it";
  if (!rule) return `no rule of the group for ${show(group)} matches`;
  const place = placeOf({ path: trace?.paths[rule.line - 1] ?? [] });
  return `${show(ruleText(rule))}${place && ` (${place})`} ${allowed ? "opens" : "closes"} it`;
}
