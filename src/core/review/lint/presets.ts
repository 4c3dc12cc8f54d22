import { presetNames } from "../../bots/catalog.js";
import { groupBy } from "../../collections.js";
import { closedPaths } from "../../config/compile/warnings/openings.js";
import { byLine, type Diagnostic, info } from "../../diagnostic.js";
import { agentKey, WILDCARD } from "../../robotstxt/agent.js";
import type { Environment } from "../../site/environment.js";
import { listOf, show } from "../../wording.js";

const AI_PRESETS = ["ai-training", "ai-search", "ai-assistant"] as const;

/** One or two names are a choice, and more are a list that is meant to be whole. */
const SHORTEST_LIST = 3;

/** Lists of AI bots that are kept by hand, in one group or in many, and miss some of a preset. */
export function* lintPresets({
  index,
  trace,
  document: { groups },
}: Environment): Iterable<Diagnostic> {
  const agents = groups.flatMap((group) => group.agents);
  const byPreset = agents.filter(({ line }) => trace?.paths[line - 1]?.at(-2) === "bots");
  const isOpen = (key: string, path: string): boolean =>
    index.follow(key)?.ruleSet.matchComparable(path)?.type !== "disallow";

  for (const preset of AI_PRESETS) {
    const names = presetNames(preset);
    if (byPreset.some(({ name }) => names.includes(name))) continue;
    const sectionOf = (name: string) => index.sections.get(index.keyOfAgent(name));
    const closed = names
      .flatMap((name) => sectionOf(name)?.ruleSet ?? [])
      .flatMap(closedPaths)
      .filter(({ example }) => isOpen(WILDCARD, example));
    for (const [example, list] of groupBy(closed, (each) => each.example)) {
      if (list.length < SHORTEST_LIST) continue;
      const missed = names.filter((name) => !sectionOf(name) && isOpen(agentKey(name), example));
      if (missed.length === 0) continue;
      const first = list.reduce((a, b) => (byLine(a, b) > 0 ? b : a));
      const message = `${show(first.path)} is closed by name to ${list.length} bots of the preset ${preset}, but the list misses ${missed.length}: ${listOf(missed)}. In a config, "bots: ${preset}" names them all.`;
      yield info("partial-preset", message, first.line);
      break;
    }
  }
}
