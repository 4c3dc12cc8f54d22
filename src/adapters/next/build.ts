import { type Diagnostic, error, formatDiagnostic, warning } from "../../core/diagnostic.js";
import { fnv1a } from "../../core/hash.js";
import { WILDCARD } from "../../core/robotstxt/agent.js";
import type { Group, Rule } from "../../core/robotstxt/document.js";
import { intersects, readPattern } from "../../core/robotstxt/pattern.js";
import { joinLines, render } from "../../core/robotstxt/serialize.js";
import type { Policy } from "../../core/site/policy.js";
import { type Condition, isMet } from "./conditions.js";

/** What the entries of `headers()` do. They are fixed by the build, whatever the app starts with. */
export interface Build {
  /** A request is hidden if it meets one of `hosts` and none of `unless`. */
  readonly hosts: Condition[];
  readonly unless: Condition[];
  /** No entry reaches the paths that start with one of these. */
  readonly proxied: string[];
  /** The fingerprint of the tags that an unknown host gets. */
  readonly tags: number;
  /** The environment that ROBOTS_ENV built in for every host, if its tags have a `noindex`. */
  readonly noindexOf?: string | undefined;
}

const NO_BUILD: Build = { hosts: [], unless: [], proxied: [], tags: 0 };

const HIDDEN_HOST = error(
  "built-in-noindex",
  "A visible environment is answering on a host that this build hides, so its pages get noindex. Build again with ROBOTS_ENV set to that environment, or add the host to its hosts.",
);
const OTHER_NOINDEX = error(
  "built-in-noindex",
  "This build was made with the ROBOTS_ENV of another environment, and still sends that one's noindex rules. Build again with ROBOTS_ENV set to the environment that is being served.",
);
const NOT_HIDDEN = warning(
  "header-not-sent",
  "This build sends no noindex to a request of a hidden environment, which therefore gets the closed file. Name the host in that environment's hosts, and build with withRobots.",
);
const NOT_TAGGED = warning(
  "header-not-sent",
  "This build was not made with the robotsTag of the policy that is being served. Build it with withRobots and the same ROBOTS_ENV, or add robots() in a proxy.",
);

export function fingerprintOf({ tags }: Policy): number {
  return tags.rules.length > 0 ? fnv1a(JSON.stringify(tags)) : 0;
}

/**
 * Chooses the file for a request: the open one only where the build is known to send `noindex`.
 * Each way in which the build differs from the policy is logged once.
 */
export function fileChooser(caller: "route" | "proxy") {
  // Next replaces this expression with what `withRobots` had set when the app was built.
  const recorded = process.env.NEXT_PUBLIC_ROBOTSMITH_BUILD;
  const build: Build = recorded ? JSON.parse(recorded) : NO_BUILD;
  const logged = new Set<Diagnostic>();

  function findMismatch(policy: Policy, isHiddenByBuild: boolean): Diagnostic | undefined {
    if (policy.hide) return policy.hide === "noindex" && !isHiddenByBuild ? NOT_HIDDEN : undefined;
    if (isHiddenByBuild) return HIDDEN_HOST;
    if (fingerprintOf(policy.site.main) === build.tags) return undefined;
    if (build.noindexOf && build.noindexOf !== policy.environment) return OTHER_NOINDEX;
    // A proxy sends robotsTag itself.
    return caller === "route" ? NOT_TAGGED : undefined;
  }

  return function fileFor(policy: Policy, { headers }: Request): string {
    const meets = (condition: Condition) => isMet(condition, headers);
    const isHiddenByBuild = build.hosts.some(meets) && !build.unless.some(meets);
    const mismatch = findMismatch(policy, isHiddenByBuild);
    if (mismatch && !logged.has(mismatch)) {
      logged.add(mismatch);
      const log = mismatch.severity === "error" ? console.error : console.warn;
      log(`robotsmith: ${formatDiagnostic(mismatch)}`);
    }
    if (policy.hide !== "noindex") return policy.text;
    return isHiddenByBuild ? withClosed(policy, build.proxied) : policy.staticText;
  };
}

/**
 * A hidden environment's file, with some prefixes closed to every bot. For `/blog`, each group gains
 * `Disallow: /blog`, and loses an `Allow: /blog/news` that would outrank it.
 */
function withClosed(policy: Policy, prefixes: readonly string[]): string {
  if (prefixes.length === 0) return policy.text;
  if (prefixes.includes("/")) return policy.staticText;
  const closed = prefixes.map((path): Rule => ({ type: "disallow", path, line: 0 }));
  const reopens = ({ type, path }: Rule): boolean => {
    const allow = readPattern(path);
    const outranked = prefixes.map(readPattern).filter(({ length }) => length <= allow.length);
    return type === "allow" && outranked.some((prefix) => intersects(prefix, allow));
  };
  const agents = [{ name: WILDCARD, line: 0 }];
  const everyone: Group = { agents, rules: [], directives: [], comments: [] };
  const groups = [...policy.groups, everyone].map((group) => ({
    ...group,
    rules: [...group.rules.filter((rule) => rule.path && !reopens(rule)), ...closed],
  }));
  return joinLines(render({ ...policy, groups }));
}
