import { WILDCARD } from "../robotstxt/agent.js";
import type { Section } from "../robotstxt/sections.js";
import type { AgentIndex } from "./agent-index.js";

/**
 * Whom the owner wrote each group for, as agent keys. The file alone does not show it: a monitor
 * that has only a delay is published with a copy of the rules of `*`, which the guard must not hold
 * it to. A plain robots.txt has no binding, since its owner wrote every line.
 */
export interface Binding {
  /** The agents in the file that no group gives rules, by name or by preset. */
  readonly unruled: ReadonlySet<string>;
  /** The agents that a group with a delay names in `userAgent`. */
  readonly delayed: ReadonlySet<string>;
}

/** All that the decision on a machine's request needs of an environment. */
export interface Rulebook {
  readonly index: AgentIndex;
  readonly binding: Binding | undefined;
}

/** Whether a section's rules or delay were written for its agent, and not for `*` or by us. */
export function isWrittenFor(
  section: Section | undefined,
  part: "rules" | "delay",
  binding: Binding | undefined,
): boolean {
  if (!section?.explicit || section.key === WILDCARD) return false;
  if (!binding) return true;
  return part === "rules" ? !binding.unruled.has(section.key) : binding.delayed.has(section.key);
}
