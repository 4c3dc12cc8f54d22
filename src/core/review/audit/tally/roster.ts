import { type Identity, identityOf } from "../../../bots/identify.js";
import { ensure } from "../../../collections.js";
import { memoryPacer } from "../../../http/pace.js";
import { isRobotsPath } from "../../../robotstxt/path.js";
import { decide } from "../../../site/decision.js";
import type { Policy } from "../../../site/policy.js";
import type { Visit } from "../../../site/visit.js";
import type { LogEntry } from "../formats/entry.js";
import type { BotReport } from "../report.js";
import { BotTally } from "./bot-tally.js";
import { Destinations } from "./destinations.js";
import { busiestFirst } from "./ranking.js";
import type { Timeline } from "./timeline.js";

/** Anyone can make up names, so uncatalogued machines past this many share one row. */
const MOST_NAMES = 10_000;
/** A tool that has earned no row yet must leave room for those that have. */
const MOST_NAMES_FOR_A_TOOL = MOST_NAMES / 2;
const LONGEST_NAME = 60;
const THE_REST: Identity = { name: "(other bots)", category: "unknown" };

/** Every machine in the logs. Each is followed from its first request, in case it earns a row later. */
export class Roster {
  #isFull = false;
  readonly #tallies = new Map<string, BotTally>();
  readonly #destinations = new Destinations();

  constructor(private readonly timeline: Timeline) {}

  add(entry: LogEntry, visit: Visit, policy: Policy): void {
    const { client, target } = visit;
    const ruling = decide(policy, visit);
    const earnsRow = ruling.isBound || client.bot !== undefined || isRobotsPath(target);
    const hasName = client.bot !== undefined || this.#hasRoom(client.key, earnsRow);
    if (!hasName && !earnsRow) {
      this.timeline.add(entry.time, "others");
      return;
    }
    const key = hasName ? client.key : THE_REST.name;
    const identity = hasName ? identityOf(client) : THE_REST;
    const tally = ensure(this.#tallies, key, () => new BotTally(identity));
    tally.hasRow ||= earnsRow;
    tally.offer(identity);
    tally.add(entry, visit, policy, ruling);
    this.#destinations.add(key, target);
  }

  /** Judges pace, and only then can put the machines' requests on the timeline. */
  report(): BotReport[] {
    const destinationsOf = this.#destinations.report();
    const pacer = memoryPacer();
    const bots: BotReport[] = [];
    for (const [key, tally] of this.#tallies) {
      const bot = tally.summarize({
        pacer,
        onAnswer: (time, answer) => this.timeline.add(time, tally.hasRow ? answer : "others"),
      });
      if (tally.hasRow) bots.push({ ...bot, ...destinationsOf(key) });
    }
    return bots.sort(busiestFirst(({ name }) => name));
  }

  caveats(): string[] {
    return [
      [...this.#tallies.values()].some((tally) => tally.hasUncheckedDelay) &&
        "The log has whole seconds, so a delay of less than a second was not checked.",
      this.#isFull &&
        `There are too many names to follow each, so some that came late are in ${THE_REST.name} or among the tools.`,
      this.#destinations.isPruned &&
        "There are too many sections and parameters to keep, so the counts of rare ones may be low.",
    ].filter((caveat) => caveat !== false);
  }

  #hasRoom(key: string, earnsRow: boolean): boolean {
    if (key.length > LONGEST_NAME) return false;
    const most = earnsRow ? MOST_NAMES : MOST_NAMES_FOR_A_TOOL;
    const hasRoom = this.#tallies.has(key) || this.#tallies.size < most;
    this.#isFull ||= !hasRoom;
    return hasRoom;
  }
}
