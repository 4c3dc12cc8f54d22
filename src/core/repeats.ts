import { groupBy } from "./collections.js";
import type { Diagnostic } from "./diagnostic.js";
import { placeOf } from "./diagnostic.js";
import { listOf, show } from "./wording.js";

const namesOf = (agents: readonly string[] = []): string => listOf(agents.map(show));

/** Puts the names of some bots in front of a message that fits one bot as it does many. */
export function aboutBots(agents: readonly string[], finding: Diagnostic): Diagnostic {
  return { ...finding, agents, message: `${namesOf(agents)} ${finding.message}` };
}

/**
 * One finding for each mistake, since a file often repeats its lines for each bot.
 *
 * @param botsAt The bots of the group that a finding is in.
 */
export function mergeRepeats(
  findings: readonly Diagnostic[],
  botsAt: (finding: Diagnostic) => readonly string[] = () => [],
): Diagnostic[] {
  const restOf = ({ agents, message }: Diagnostic) => message.slice(namesOf(agents).length).trim();
  const alike = groupBy(findings, (each) => `${each.severity} ${each.code} ${restOf(each)}`);
  return [...alike.values()].map(([first, ...others]) => {
    if (others.length === 0) return first;
    const agents = [...new Set([first, ...others].flatMap((each) => each.agents ?? botsAt(each)))];
    const alsoAt = others.map(({ line, path }) => (path ? { path } : { line }));
    if (first.agents) return aboutBots(agents, { ...first, alsoAt, message: restOf(first) });
    const who = agents.length > 1 ? `, for ${namesOf(agents)}` : "";
    const message = `${first.message} The same is at ${listOf(alsoAt.map(placeOf))}${who}.`;
    return { ...first, alsoAt, message };
  });
}
