interface AnyMap<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: NoInfer<V>): unknown;
}

/** The value under `key`, made and stored on first use. */
export function ensure<K, V>(map: AnyMap<K, V>, key: K, create: () => NoInfer<V>): V {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

export function groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Keeps the first item of each key, in order. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  const firsts = new Map<unknown, T>();
  for (const item of items) ensure(firsts, keyOf(item), () => item);
  return [...firsts.values()];
}

/** A copy to keep. A slice would keep the whole string that it was cut from alive, such as a chunk of a log. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** How many items of a sorted list are less than a value. */
export function countBelow<T>(ascending: readonly T[], value: T): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? value) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items that pass a test, and then those that do not. */
export function partition<T>(items: readonly T[], passes: (item: T) => unknown): [T[], T[]] {
  return [items.filter(passes), items.filter((item) => !passes(item))];
}
