import type { ConfigPath } from "../../diagnostic.js";
import { type Diagnostic, error, placeOf, warning } from "../../diagnostic.js";
import { ruleText } from "../../robotstxt/document.js";
import { comparablePath, targetOf } from "../../robotstxt/path.js";
import type { Environment } from "../../site/environment.js";
import { HostTable, hostPattern } from "../../site/hosts.js";
import type { Site } from "../../site/site.js";
import { isNoindex } from "../../site/tags.js";
import { requireTarget } from "../../site/target.js";
import type { Inspection } from "../../site/verdict.js";
import { parseUrl } from "../../url.js";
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
export interface Trial {
  readonly kind: Kind;
  readonly agent: string;
  readonly url: string;
  /** The entry's `host`. */
  readonly host: string | undefined;
  readonly at: ConfigPath;
  /** The environment that the URL is tried on. */
  readonly environment: Environment;
}

export function trialsOf({ expect = [] }: Valid<RobotsConfig>, site: Site): Trial[] {
  return expect.flatMap(({ host, userAgent, ...urls }, index) =>
    KINDS.flatMap((kind) =>
      placed(urls[kind.key], ["expect", index, kind.key]).flatMap(({ value: url, at }) => {
        const environment = host
          ? site.choose(undefined, hostPattern(host))
          : site.chooseByUrl(undefined, url);
        return userAgent.map((agent) => ({ kind, agent, url, host, at, environment }));
      }),
    ),
  );
}

export function findBroken(trial: Trial, site: Site): Diagnostic | undefined {
  const { kind, agent, url, host, at, environment } = trial;
  const answer = environment.inspect(agent, requireTarget(url));
  if (kind.holds(answer)) return undefined;
  const where =
    host || environment !== site.production
      ? ` on ${show(host ?? new URL(url).host)}, which gets ${show(environment.name)}`
      : "";
  const message = `${show(url)} should be ${kind.wanted} ${show(agent)}${where}, but ${causeOf(kind.key, answer, environment)}. Change the rules or the expectation.`;
  const report = heldInOlderFormats(trial, site) ? warning : error;
  return { ...report("broken-expectation", message), path: at };
}

/**
 * A stored config must load, and formats 1 and 2 tried a URL as it was written, on the environment
 * that `host` and the written `hosts` picked. In format 3, a hidden environment's `origin` picked it
 * whether or not production had one. What held then only warns, and fails `lint`.
 */
function heldInOlderFormats({ kind, agent, url, host }: Trial, site: Site): boolean {
  const target = requireTarget(url);
  if (target !== comparablePath(targetOf(url) ?? url)) return true;
  const pick = (name: string, change: (each: Environment) => Pick<Environment, "origin">) => {
    const copy = (each: Environment) => ({ ...each, ...change(each), whole: each });
    const table = new HostTable(copy(site.production), ...site.environments.slice(1).map(copy));
    return name ? table.find(hostPattern(name)).whole : site.production;
  };
  return [
    pick(host ?? "", () => ({ origin: undefined })),
    pick(host ?? parseUrl(url)?.host ?? "", ({ origin = "http://localhost" }) => ({ origin })),
  ].some((environment) => kind.holds(environment.inspect(agent, target)));
}

function causeOf(key: Kind["key"], answer: Inspection, { trace }: Environment): string {
  const { allowed, rule, group } = answer;
  if (key === "noindex") return "it gets no noindex header";
  if (key === "index" && allowed) return "it gets a noindex header";
  if (group === undefined) return "no group applies to it";
  if (!rule) return `no rule of the group for ${show(group)} matches`;
  const place = placeOf({ path: trace?.paths[rule.line - 1] ?? [] });
  return `${show(ruleText(rule))}${place && ` (${place})`} ${allowed ? "opens" : "closes"} it`;
}
