import { ensure } from "../../../collections.js";

const MOST_COUNTS = 50_000;

/** Counts what each bot asks for, in a table of bounded size for them all. */
export class BoundedCounts<Key> {
  /** Whether the table overflowed, and forgot its rarest keys. */
  isPruned = false;
  #size = 0;
  readonly #byBot = new Map<object, Map<Key, number>>();

  /** @param toKeep Gives the key in a form that holds on to nothing else. */
  add(bot: object, key: Key, toKeep = (same: Key) => same): void {
    const counts = ensure(this.#byBot, bot, () => new Map());
    const earlier = counts.get(key) ?? 0;
    counts.set(earlier > 0 ? key : toKeep(key), earlier + 1);
    if (earlier === 0 && ++this.#size > MOST_COUNTS) this.#prune();
  }

  of(bot: object): [Key, number][] {
    return [...(this.#byBot.get(bot) ?? [])];
  }

  #prune(): void {
    const all = [...this.#byBot.values()].flatMap((counts) => [...counts.values()]);
    const median = Float64Array.from(all).sort()[MOST_COUNTS / 2] ?? 1;
    for (const [bot, counts] of this.#byBot) {
      const busy = [...counts].filter(([, requests]) => requests > median);
      if (busy.length > 0) this.#byBot.set(bot, new Map(busy));
      else this.#byBot.delete(bot);
    }
    this.#size = all.filter((requests) => requests > median).length;
    this.isPruned = true;
  }
}
