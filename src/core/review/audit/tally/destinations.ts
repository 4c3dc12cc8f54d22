import { detached, ensure } from "../../../collections.js";
import type { Count } from "../report.js";
import { busiestFirst } from "./ranking.js";

const MOST_COUNTS = 50_000;
const MOST_SHOWN = 10;
const MOST_PARAMETERS = 20;
const LONGEST_NAME = 80;
const SECTION = /^\/[^/?]*\/?/;

/** Counts where bots go, in tables of bounded size for them all. */
export class Destinations {
  /** Whether the tables overflowed, and forgot their rarest names. */
  isPruned = false;
  #size = 0;
  /** By bot, and then by a name: `/blog/` for a section, or `?sort` for a parameter. */
  readonly #counts = new Map<object, Map<string, { requests: number }>>();

  add(bot: object, target: string): void {
    const counts = ensure(this.#counts, bot, () => new Map());
    this.#count(counts, SECTION.exec(target)?.[0] ?? "/");
    const start = target.indexOf("?") + 1;
    if (start === 0) return;
    const pairs = target.slice(start).split("&", MOST_PARAMETERS).filter(Boolean);
    for (const name of new Set(pairs.map((pair) => `?${pair.split("=", 1)[0]}`)))
      this.#count(counts, name);
  }

  /** A bot's busiest sections and parameters. */
  report(bot: object): { sections: Count[]; parameters: Count[] } {
    const all = [...(this.#counts.get(bot) ?? [])]
      .map(([name, { requests }]) => ({ name, requests }))
      .sort(busiestFirst(({ name }) => name));
    const top = (mark: string) => all.filter(({ name }) => name[0] === mark).slice(0, MOST_SHOWN);
    return {
      sections: top("/"),
      parameters: top("?").map(({ name, requests }) => ({ name: name.slice(1), requests })),
    };
  }

  #count(counts: Map<string, { requests: number }>, whole: string): void {
    const name = whole.slice(0, LONGEST_NAME);
    const known = counts.get(name);
    if (known) return void known.requests++;
    counts.set(detached(name), { requests: 1 });
    if (++this.#size > MOST_COUNTS) this.#prune();
  }

  #prune(): void {
    const tables = [...this.#counts.values()];
    const all = tables.flatMap((counts) => Array.from(counts.values(), ({ requests }) => requests));
    const median = Float64Array.from(all).sort()[MOST_COUNTS / 2] ?? 1;
    for (const counts of tables) {
      for (const [name, { requests }] of counts) if (requests <= median) counts.delete(name);
    }
    this.#size = all.filter((requests) => requests > median).length;
    this.isPruned = true;
  }
}
