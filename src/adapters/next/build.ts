import { error, formatDiagnostic, warning } from "../../core/diagnostic.js";
import { fnv1a } from "../../core/hash.js";
import { warnOnce } from "../../core/http/faults.js";
import { WILDCARD } from "../../core/robotstxt/agent.js";
import type { Group, Rule } from "../../core/robotstxt/document.js";
import { intersects, readPattern } from "../../core/robotstxt/pattern.js";
import { joinLines, render } from "../../core/robotstxt/serialize.js";
import type { Policy } from "../../core/site/policy.js";
import type { Condition } from "./conditions.js";

/** What the entries of `headers()` do. They are fixed by the build, whatever the app starts with. */
export interface Build {
  /** A request gets `noindex` if it meets one of `hosts` and none of `unless`. */
  readonly hosts: Condition[];
  readonly unless: Condition[];
  /** No entry reaches the paths that start with one of these. */
  readonly proxied: string[];
  /** The fingerprint of the tags that an unknown host gets. */
  readonly tags: number;
}

const NO_BUILD: Build = { hosts: [], unless: [], proxied: [], tags: 0 };

const BUILT_IN_NOINDEX = error(
  "built-in-noindex",
  "A visible environment is answering on a host that this build hides, so its pages get noindex. Build again with ROBOTS_ENV set to that environment, or add the host to its hosts.",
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
 *
 * @param sendsTags Whether the caller is a proxy, which sends robotsTag itself.
 */
export function fileChooser(sendsTags: boolean): (policy: Policy, request: Request) => string {
  // Next replaces this expression with what `withRobots` had set when the app was built.
  const recorded = process.env.NEXT_PUBLIC_ROBOTSMITH_BUILD;
  const build: Build = recorded ? JSON.parse(recorded) : NO_BUILD;
  const warn = warnOnce();
  let hasLogged = false;
  return (policy, { headers }) => {
    const meets = ({ key, value }: Condition): boolean => {
      const text = key ? headers.get(key) : headers.get("host")?.split(":")[0];
      return Boolean(text?.match(`^${value}$`));
    };
    const getsNoindex = build.hosts.some(meets) && !build.unless.some(meets);
    if (policy.hide === "noindex") {
      if (!getsNoindex) warn(formatDiagnostic(NOT_HIDDEN));
      return getsNoindex ? closing(policy, build.proxied) : policy.staticText;
    }
    if (!policy.hide && getsNoindex) {
      if (!hasLogged) console.error(`robotsmith: ${formatDiagnostic(BUILT_IN_NOINDEX)}`);
      hasLogged = true;
    } else if (!policy.hide && !sendsTags && fingerprintOf(policy.site.main) !== build.tags) {
      warn(formatDiagnostic(NOT_TAGGED));
    }
    return policy.text;
  };
}

/** A hidden environment's file, with some prefixes closed to every bot. */
function closing(policy: Policy, prefixes: readonly string[]): string {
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
