import { detached } from "../collections.js";

const MOST_KEPT = 2000;
/** Emptying a cache now and then costs less than tracking use, and the common headers are back at once. */
const MOST_MISSES = 10 * MOST_KEPT;

/** The same function, with a bounded memory of its answers. */
export function remembering<T>(read: (header: string) => T | undefined): typeof read {
  const kept = new Map<string, T | null>();
  let misses = 0;
  return (header) => {
    const known = kept.get(header);
    if (known !== undefined) return known ?? undefined;
    const answer = read(header);
    misses = (misses + 1) % MOST_MISSES;
    if (misses === 0) kept.clear();
    if (kept.size < MOST_KEPT) kept.set(detached(header), answer ?? null);
    return answer;
  };
}
