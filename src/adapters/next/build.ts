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
  /** The visible environments that send a noindex of their own. Without `hosts`, it goes to every host. */
  readonly noindex: { readonly tags: number; readonly hosts: Condition[] | undefined }[];
}

const NO_BUILD: Build = { hosts: [], unless: [], proxied: [], tags: 0, noindex: [] };

const HIDDEN_HOST = error(
  "built-in-noindex",
  "A visible environment is answering on a host that this build hides, so its pages get noindex. Build again with ROBOTS_ENV set to that environment, or add the host to its hosts.",
);
const OTHER_NOINDEX = error(
  "built-in-noindex",
  "This build sends the noindex rules of another environment than the one that is being served. Build again with ROBOTS_ENV set to the one that is being served.",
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

  return function fileFor(policy: Policy, { headers }: Request): string {
    const mismatch = findMismatch(build, policy, headers);
    // A proxy sends robotsTag itself.
    const isHarmless = mismatch === NOT_TAGGED && caller === "proxy";
    if (mismatch && !isHarmless && !logged.has(mismatch)) {
      logged.add(mismatch);
      const log = mismatch.severity === "error" ? console.error : console.warn;
      log(`robotsmith: ${formatDiagnostic(mismatch)}`);
    }
    if (policy.hide !== "noindex") return policy.text;
    return mismatch ? policy.staticText : withClosed(policy, build.proxied);
  };
}

/** How the tags that the build sends to a request differ from those that its policy asks for. */
function findMismatch(build: Build, policy: Policy, headers: Headers): Diagnostic | undefined {
  const meets = (condition: Condition) => isMet(condition, headers);
  const isHidden = build.hosts.some(meets) && !build.unless.some(meets);
  if (policy.hide) return policy.hide === "noindex" && !isHidden ? NOT_HIDDEN : undefined;
  if (isHidden) return HIDDEN_HOST;
  const noindex = build.noindex.find(({ hosts }) => !hosts || hosts.some(meets));
  if (noindex && noindex.tags !== fingerprintOf(policy)) return OTHER_NOINDEX;
  return build.tags === fingerprintOf(policy.site.main) ? undefined : NOT_TAGGED;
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
