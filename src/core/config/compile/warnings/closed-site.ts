import { type ConfigPath, type Diagnostic, warning } from "../../../diagnostic.js";
import { agentKey } from "../../../robotstxt/agent.js";
import { ANY_PATH, exampleOf } from "../../../robotstxt/example-path.js";
import type { AgentIndex } from "../../../site/agent-index.js";
import { closingRule } from "../../../site/closing-rule.js";
import { spellTagValues } from "../../../site/tag-header.js";
import { isNoindex, type Tags } from "../../../site/tags.js";
import { listOf } from "../../../wording.js";
import type { EffectiveConfig } from "../../effective.js";

export const MAIN_ENGINES = ["Googlebot", "Bingbot"];

/** @param paths For a config, the place of each line of its file. */
export function findClosedSite(index: AgentIndex, paths?: readonly ConfigPath[]): Diagnostic[] {
  const ruleFor = (name: string) => closingRule(index.follow(agentKey(name))?.ruleSet);
  const engines = MAIN_ENGINES.filter(ruleFor);
  const line = engines[0] && ruleFor(engines[0])?.line;
  if (!line) return [];
  const message = `The whole site is closed to ${listOf(engines)}, so it will drop out of search. If that is meant for staging, use an environment with hide.`;
  const place = paths ? { path: paths[line - 1] ?? [] } : { line };
  return [{ ...warning("site-closed", message), ...place }];
}

/** A noindex for the whole site is meant where another entry lifts it from some pages. */
export function findUnindexedSite(tags: Tags, { robotsTag }: EffectiveConfig): Diagnostic[] {
  const paths = [ANY_PATH, ...tags.rules.map(({ pattern }) => exampleOf(pattern))];
  const isLost = (key: string) => paths.every((path) => isNoindex(tags.valuesFor(key, path)));
  const engine = MAIN_ENGINES.map(agentKey).find(isLost);
  const pattern = engine && tags.noindexPattern(engine, ANY_PATH);
  if (!pattern) return [];
  const message =
    "Every page gets noindex, so the site will drop out of search. If that is meant for staging, use an environment with hide.";
  return robotsTag
    .filter(({ value }) => value.path.includes(pattern) && isNoindex(spellTagValues(value.value)))
    .map(({ at }) => ({ ...warning("site-closed", message), path: at }));
}
