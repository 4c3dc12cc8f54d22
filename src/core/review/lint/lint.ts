import { uniqueBy } from "../../collections.js";
import { byLine, type Diagnostic } from "../../diagnostic.js";
import { readLines } from "../../robotstxt/lines.js";
import type { Policy } from "../../site/policy.js";
import { show } from "../../wording.js";
import { lintAgents } from "./agents.js";
import { findWrongContent, lintFile } from "./file.js";
import { lintGroups } from "./groups.js";
import { lintNeedless } from "./needless.js";
import { lintPrecedence } from "./precedence.js";
import { lintPresets } from "./presets.js";
import { lintReach } from "./reach.js";
import { lintRules } from "./rules.js";
import { lintSyntax } from "./syntax.js";
import { writtenRules } from "./written.js";

/**
 * Finds what crawlers will do otherwise than the author may think, in every environment of a
 * config unless one was chosen. A finding's `line` is a line of `policy.text`; for a compiled
 * config, its `path` is the place in the config.
 *
 * @example
 * lint(parse("User-agent: *\nDisallow: admin"))[0].code; // "dead-rule"
 */
export function lint(policy: Policy): Diagnostic[] {
  return lintWithAccepted(policy).filter((finding) => !policy.site.accepts(finding));
}

/** @internal What `lint` finds, and also the findings that the config accepts. */
export function lintWithAccepted(policy: Policy): Diagnostic[] {
  const wrongContent = findWrongContent(policy);
  if (wrongContent) return [wrongContent];

  const { site } = policy;
  // The config loads with a broken expectation only so that a stored one keeps loading.
  const warnings = site.allWarnings.map(
    (each): Diagnostic =>
      each.code === "broken-expectation" ? { ...each, severity: "error" } : each,
  );
  const others = site.policies.filter((other) => other !== policy);
  const findings = [
    ...[...lintEnvironment(policy), ...lintNeedless(policy)].sort(byLine),
    ...others.flatMap(lintOtherEnvironment),
  ];
  const warned = new Set(warnings.map(keyOf));
  return [...warnings, ...uniqueBy(findings, keyOf).filter((each) => !warned.has(keyOf(each)))];
}

/** One place in a config may be on several lines, and in several environments. */
const keyOf = ({ code, path, line }: Diagnostic): string => `${code} ${path ?? line}`;

function lintEnvironment(policy: Policy): Diagnostic[] {
  const { text, trace } = policy;
  const lines = readLines(text);
  const rules = writtenRules(policy);
  const findings = [
    ...lintFile(policy, lines),
    ...lintSyntax(policy, lines),
    ...lintAgents(policy),
    ...lintGroups(policy),
    ...lintPresets(policy),
    ...lintReach(policy),
    ...lintRules(policy, rules),
    ...lintPrecedence(policy, rules),
  ];
  if (!trace) return findings;
  return findings.flatMap((finding) => {
    const { line = 0, path = trace.paths[line - 1] } = finding;
    // A line with no place in the config is ours, such as one that hides an environment.
    return path?.length ? { ...finding, path } : [];
  });
}

function lintOtherEnvironment(other: Policy): Diagnostic[] {
  return lintEnvironment(other).map(({ line: _, message, ...finding }) => ({
    ...finding,
    message: `In the environment ${show(other.environment)}: ${message}`,
  }));
}
