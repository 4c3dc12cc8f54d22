import { siteOf } from "../config/compile/compile.js";
import type { RobotsConfig } from "../config/schema/types.js";
import { formatDiagnostic } from "../diagnostic.js";
import { pinnedEnvironment } from "../site/environment.js";
import { isPolicy, type Policy } from "../site/policy.js";
import type { Site } from "../site/site.js";
import { warn } from "./faults.js";

/** `robots` and `guard` usually get the same site, which needs warning of only once. */
const warnedOf = new WeakSet<Site>();

/** The site that a handler is to serve. Prints its warnings, unless that has been done. */
export function startSite(
  source: RobotsConfig | Policy,
  environment: string | undefined,
  hasWarned = false,
): Site {
  const whole = isPolicy(source) ? source.site : siteOf(source);
  // `compile` has already given a policy the environment of ROBOTS_ENV.
  const site = whole.only(isPolicy(source) ? environment : pinnedEnvironment(environment));
  if (!hasWarned && !warnedOf.has(whole)) {
    warnedOf.add(whole);
    for (const warning of site.warnings) warn(formatDiagnostic(warning));
  }
  return site;
}
