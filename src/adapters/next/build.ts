import { type Diagnostic, error, formatDiagnostic, warning } from "../../core/diagnostic.js";
import { fnv1a } from "../../core/hash.js";
import { WILDCARD } from "../../core/robotstxt/agent.js";
import type { Provenance, Rule } from "../../core/robotstxt/document.js";
import { groupOf } from "../../core/robotstxt/document.js";
import { intersects, readPattern } from "../../core/robotstxt/pattern.js";
import { joinLines, render } from "../../core/robotstxt/serialize.js";
import type { Environment } from "../../core/site/environment.js";
import { HostTable } from "../../core/site/hosts.js";
import { tagLine } from "../../core/site/tag-header.js";

/** An environment, as far as it is built into `headers()`. */
export interface BuiltEnvironment extends Pick<Environment, "name" | "hosts" | "origin" | "hide"> {
  readonly fingerprint: number;
  readonly hasNoindex: boolean;
}

/** What the entries of `headers()` do. They are fixed by the build, whatever the app starts with. */
export interface Build {
  /** The first is what an unknown host gets. */
  readonly environments: readonly [BuiltEnvironment, ...BuiltEnvironment[]];
  /** No entry reaches the paths that start with one of these. */
  readonly proxied: readonly string[];
}

const UNTAGGED = {
  name: "",
  hosts: [],
  origin: undefined,
  hide: undefined,
  fingerprint: 0,
  hasNoindex: false,
};

const OTHER_NOINDEX = error(
  "built-in-noindex",
  "This build sends the noindex of another environment than the one that is being served. Build again with ROBOTS_ENV set to the one that is being served, or add the host to its hosts.",
);
const NOT_HIDDEN = warning(
  "header-not-sent",
  "This build sends no noindex to a request of a hidden environment, which therefore gets the closed file. Name the host in that environment's hosts, and build with withRobots.",
);
const NOT_TAGGED = warning(
  "header-not-sent",
  "This build was not made with the robotsTag of the policy that is being served. Build it with withRobots and the same ROBOTS_ENV, or add robots() in a proxy.",
);

export function fingerprintOf({ tags: { rules, locales } }: Environment): number {
  return rules.length > 0
    ? fnv1a(`${locales} ${rules.map((rule) => rule.path + tagLine(rule))}`)
    : 0;
}

export function recordedBuild(): Build | undefined {
  // Next replaces this expression with what `withRobots` had set when the app was built.
  const recorded = process.env.NEXT_PUBLIC_ROBOTSMITH_BUILD;
  return recorded ? JSON.parse(recorded) : undefined;
}

/**
 * Chooses the file for a request: the open one only where the build is known to send `noindex`.
 * Each way in which the build differs from the policy is logged once.
 */
export function fileChooser(caller: "route" | "proxy") {
  const build: Build = recordedBuild() ?? { environments: [UNTAGGED], proxied: [] };
  const hosts = new HostTable(...build.environments);
  // A proxy sends robotsTag itself.
  const logged = new Set(caller === "proxy" ? [NOT_TAGGED] : []);

  return function fileFor(environment: Environment, { headers }: Request): string {
    const built = hosts.find(headers.get("host") ?? "", (name) => headers.get(name) ?? undefined);
    const mismatch = findMismatch(built, environment);
    if (mismatch && !logged.has(mismatch)) {
      logged.add(mismatch);
      const log = mismatch.severity === "error" ? console.error : console.warn;
      log(`robotsmith: ${formatDiagnostic(mismatch)}`);
    }
    if (environment.hide !== "noindex") return environment.text;
    return mismatch ? environment.staticText : withClosed(environment, build.proxied);
  };
}

function findMismatch(built: BuiltEnvironment, served: Environment): Diagnostic | undefined {
  if (served.hide) return served.hide === "noindex" && !built.hide ? NOT_HIDDEN : undefined;
  if (!built.hide && built.fingerprint === fingerprintOf(served)) return undefined;
  return built.hasNoindex ? OTHER_NOINDEX : NOT_TAGGED;
}

/**
 * A hidden environment's file, with some prefixes closed to every bot. For `/blog`, each group gains
 * `Disallow: /blog`, and loses an `Allow: /blog/news` that would outrank it.
 */
function withClosed(
  { text, staticText, document }: Environment,
  prefixes: readonly string[],
): string {
  if (prefixes.length === 0) return text;
  if (prefixes.includes("/")) return staticText;
  const { rules: closed } = groupOf([], prefixes);
  const reopens = ({ type, path }: Rule<Provenance>): boolean => {
    const allow = readPattern(path);
    const outranked = prefixes.map(readPattern).filter(({ length }) => length <= allow.length);
    return type === "allow" && outranked.some((prefix) => intersects(prefix, allow));
  };
  const groups = [...document.groups, groupOf([WILDCARD])].map((group) => ({
    ...group,
    rules: [...group.rules.filter((rule) => rule.path && !reopens(rule)), ...closed],
  }));
  return joinLines(render({ ...document, groups }));
}
