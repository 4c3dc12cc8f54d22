import { groupBy } from "../../collections.js";

/** Below a locale and a section, a folder is usually one item's own. */
const MOST_DEPTH = 2;

/** Takes one of each list in turn, the longest list first. */
export function takeInTurn<T>(lists: Iterable<readonly T[]>, most: number): T[] {
  const longest = [...lists].sort((a, b) => b.length - a.length).slice(0, most);
  const turns = Array.from({ length: most }, (_, turn) =>
    longest.flatMap((list) => list[turn] ?? []),
  );
  return turns.flat().slice(0, most);
}

/**
 * Some paths from each section of a site, since one template serves a whole section.
 *
 * @example
 * spread(["/shoes/1", "/shoes/2", "/shoes/3", "/blog/a"], 3); // ["/shoes/1", "/blog/a", "/shoes/2"]
 */
export function spread(paths: readonly string[], most: number, depth = 0): string[] {
  if (depth === MOST_DEPTH || paths.length === 1) return paths.slice(0, most);
  const sections = groupBy(paths, (path) => path.match(/[^/]+(?=\/[^?])/g)?.[depth]);
  return takeInTurn(
    [...sections.values()].map((some) => spread(some, most, depth + 1)),
    most,
  );
}
