import { groupBy } from "../../collections.js";
import type { Group, Provenance, Rule } from "../../robotstxt/document.js";
import type { Environment } from "../../site/environment.js";

/** A rule as its owner wrote it: a line of a robots.txt, or a value in a config, which may not be published. */
export interface WrittenRule extends Rule<Provenance> {
  /** The published groups that have it. */
  readonly groups: readonly Group[];
  /** Rules that are written in one group have the same id. */
  readonly groupId: string;
}

export function writtenRules({ trace, document: { groups } }: Environment): WrittenRule[] {
  const lines = groups.flatMap((group, index) =>
    group.rules.map((rule) => ({ ...rule, groups: [group], groupId: `${index}` })),
  );
  if (!trace) return lines;
  const byPlace = groupBy(lines, ({ line, path }) => `${trace.paths[line - 1]} ${path}`);
  return trace.rules.map(({ type, path, place }) => {
    const own = byPlace.get(`${place} ${path}`);
    const groups = own?.flatMap((each) => each.groups) ?? [];
    const groupId = `${place.slice(0, -2)}`;
    return { type, path, place, groups, groupId, ...(own && { line: own[0].line }) };
  });
}
