import { type ConfigPath, type Diagnostic, warning } from "../../../diagnostic.js";
import { agentKey } from "../../../robotstxt/agent.js";
import type { AgentIndex } from "../../../site/agent-index.js";
import { closingRule } from "../../../site/closing-rule.js";
import { listOf } from "../../../wording.js";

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
