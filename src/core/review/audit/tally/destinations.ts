import { groupBy } from "../../../collections.js";
import type { Count } from "../report.js";
import { busiestFirst, increment } from "./ranking.js";

const MOST_COUNTS = 50_000;
const MOST_SHOWN = 10;
const MOST_PARAMETERS = 20;
const LONGEST_NAME = 80;
const SECTION = /^\/[^/?]*\/?/;
const QUERY = /\?(.*)/s;

/** Counts where bots go, in one table of bounded size for them all. */
export class Destinations {
  /** Whether the table overflowed, and forgot its rarest names. */
  isPruned = false;
  /** By a bot's key and a name: `/blog/` for a section, or `?sort` for a parameter. */
  readonly #counts = new Map<string, number>();

  add(bot: string, target: string): void {
    const pairs = QUERY.exec(target)?.[1]?.split("&", MOST_PARAMETERS).filter(Boolean) ?? [];
    const parameters = pairs.map((pair) => `?${pair.split("=", 1)[0]}`);
    for (const name of new Set([SECTION.exec(target)?.[0] ?? "/", ...parameters])) {
      // `join` copies, where a concatenation would keep a whole chunk of the log alive.
      increment(this.#counts, [bot, name.slice(0, LONGEST_NAME)].join(" "));
    }
    if (this.#counts.size > MOST_COUNTS) this.#prune();
  }

  /** Gives a function from a bot's key to its busiest sections and parameters. */
  report(): (bot: string) => { sections: Count[]; parameters: Count[] } {
    const byBot = groupBy(this.#counts, ([key]) => key.slice(0, key.lastIndexOf(" ")));
    return (bot) => {
      const all = (byBot.get(bot) ?? [])
        .map(([key, requests]) => ({ name: key.slice(bot.length + 1), requests }))
        .sort(busiestFirst(({ name }) => name));
      const top = (mark: string) => all.filter(({ name }) => name[0] === mark).slice(0, MOST_SHOWN);
      return {
        sections: top("/"),
        parameters: top("?").map(({ name, requests }) => ({ name: name.slice(1), requests })),
      };
    };
  }

  #prune(): void {
    const median = Float64Array.from(this.#counts.values()).sort()[MOST_COUNTS / 2] ?? 1;
    for (const [key, count] of this.#counts) if (count <= median) this.#counts.delete(key);
    this.isPruned = true;
  }
}
