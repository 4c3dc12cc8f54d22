import { ensure } from "../collections.js";
import { agentKey } from "./agent.js";
import type { Agent, Group, Provenance } from "./document.js";

/** Every place that names one agent. */
export interface Mentions<G extends Group<Provenance>> {
  readonly key: string;
  readonly agents: Agent<Provenance>[];
  readonly groups: G[];
  /** The same for agents that are in the same groups. */
  signature: string;
}

/** In the order in which the agents are first named. */
export function mentionsByAgent<G extends Group<Provenance>>(groups: readonly G[]): Mentions<G>[] {
  const byKey = new Map<string, Mentions<G>>();
  for (const [index, group] of groups.entries()) {
    for (const agent of group.agents) {
      const key = agentKey(agent.name);
      const mentions = ensure(byKey, key, () => ({ key, agents: [], groups: [], signature: "" }));
      mentions.agents.push(agent);
      if (mentions.groups.at(-1) === group) continue;
      mentions.groups.push(group);
      mentions.signature += `${index},`;
    }
  }
  return [...byKey.values()];
}
