import { type Diagnostic, warning } from "../../../diagnostic.js";
import { agentKey } from "../../../robotstxt/agent.js";
import { closingRule } from "../../../robotstxt/closing-rule.js";
import { ANY_PATH, exampleOf } from "../../../robotstxt/example-path.js";
import type { Environment } from "../../../site/environment.js";
import { isNoindex } from "../../../site/tags.js";
import { listOf } from "../../../wording.js";

export const MAIN_ENGINES = ["Googlebot", "Bingbot"];

/** Whether a visible environment will drop out of search, by its rules or by its tags. */
export function findLostSite(environment: Environment): Diagnostic[] {
  return environment.hide
    ? []
    : [...findUnindexedSite(environment), ...findClosedSite(environment)];
}

export function findClosedSite({ index, trace }: Environment): Diagnostic[] {
  const ruleFor = (name: string) => closingRule(index.follow(agentKey(name))?.ruleSet);
  const engines = MAIN_ENGINES.filter(ruleFor);
  const line = engines[0] && ruleFor(engines[0])?.line;
  if (!line) return [];
  const message = `The whole site is closed to ${listOf(engines)}, so it will drop out of search. If that is meant for staging, use an environment with hide.`;
  const place = trace ? { path: trace.paths[line - 1] ?? [] } : { line };
  return [{ ...warning("site-closed", message), ...place }];
}

/** A noindex for the whole site is meant where another entry lifts it from some pages. */
function findUnindexedSite({ tags }: Environment): Diagnostic[] {
  const paths = [ANY_PATH, ...tags.rules.map(({ pattern }) => exampleOf(pattern))];
  const isLost = (key: string) => paths.every((path) => isNoindex(tags.valuesFor(key, path)));
  const engine = MAIN_ENGINES.map(agentKey).find(isLost);
  const pattern = engine && tags.noindexPattern(engine, ANY_PATH);
  if (!pattern) return [];
  const message =
    "Every page gets noindex, so the site will drop out of search. If that is meant for staging, use an environment with hide.";
  return tags.rules
    .filter(({ path, values }) => path === pattern && isNoindex(values))
    .map(({ place }) => ({ ...warning("site-closed", message), path: place.slice(0, -2) }));
}
