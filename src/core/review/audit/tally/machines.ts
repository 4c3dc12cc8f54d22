import { createLRU } from "lru.min";
import { findBot } from "../../../bots/catalog.js";
import type { Client } from "../../../bots/client.js";
import { type Identity, identityOf } from "../../../bots/identify.js";
import { ensure } from "../../../collections.js";
import { fnv1a } from "../../../hash.js";
import { paceKey, roundAt, secondsToWait } from "../../../http/pace.js";
import { decide } from "../../../site/decision.js";
import type { Environment } from "../../../site/environment.js";
import type { Visit } from "../../../site/visit.js";
import type { LogEntry, LoggedRequest } from "../formats/entry.js";
import type { BotReport } from "../report.js";
import { BotTally } from "./bot-tally.js";
import { Destinations } from "./destinations.js";
import { MOST_LANES, RequestTable } from "./request-table.js";
import type { Timeline } from "./timeline.js";

/** Anyone can make up names. Past this many, a new one shares a row until it has shown itself busy. */
const MOST_NAMES = 10_000;
const BUSY = 100;
const LONGEST_NAME = 60;
const THE_REST: Identity = { name: "(other bots)", category: "unknown" };

/** The requests of one machine under one delay, with each budget's count in the latest round. */
interface Lane {
  readonly tally: BotTally;
  readonly delay: number;
  round: number;
  counts?: Map<number, number>;
}

function outrunsDelay(lane: Lane, time: number, budget: number): boolean {
  const round = roundAt(time, lane.delay);
  const counts = (round === lane.round && lane.counts) || new Map<number, number>();
  lane.round = round;
  lane.counts = counts;
  const count = (counts.get(budget) ?? 0) + 1;
  counts.set(budget, count);
  return secondsToWait(count, time, lane.delay) > 0;
}

/** Follows every client that is not a browser, whether or not the rules bind it. */
export class Machines {
  readonly #tallies = new Map<string, BotTally>();
  readonly #latecomers = createLRU<string, number>({ max: MOST_NAMES });
  readonly #lanes: Lane[] = [];
  readonly #requests = new RequestTable();
  readonly #destinations = new Destinations();
  #hasUncheckedDelay = false;

  constructor(private readonly timeline: Timeline) {}

  add(
    entry: LogEntry,
    { address = "", host }: LoggedRequest,
    visit: Visit,
    environment: Environment,
  ): void {
    const { time, isPrecise, status = 0 } = entry;
    const ruling = decide(environment, visit);
    const tally = this.#tallyOf(visit.client);
    tally.add(status, visit, environment.name, ruling);
    this.#destinations.add(tally, visit.target);

    const isRefused = ruling.rule?.type === "disallow";
    const enforced = (!isRefused && ruling.enforcedDelay) || 0;
    // In whole seconds, a bot that keeps a delay of 0.1 s would seem to make ten requests at once.
    const delay = enforced >= 1 || isPrecise ? enforced : 0;
    this.#hasUncheckedDelay ||= delay !== enforced;
    if (!delay) this.timeline.add(time, isRefused ? "refused" : "allowed");
    const lane = ensure(tally.lanes, delay, () => this.#lanes.push({ tally, delay, round: 0 }) - 1);
    if (lane >= MOST_LANES) throw new Error("its bots have too many different delays");
    // A key has an address in it, and a log can have millions, so only its hash is kept.
    this.#requests.add(time, lane, delay && fnv1a(paceKey(visit.client, address, host)));
  }

  /** Judges their pace, which puts the last requests on the timeline. Call it once. */
  finish(): BotReport[] {
    this.#requests.forEachInTimeOrder((time, number, budget) => {
      const lane = this.#lanes[number];
      const isEarly = !!lane?.delay && outrunsDelay(lane, time, budget);
      lane?.tally.replay(time, isEarly);
      if (lane?.delay) this.timeline.add(time, isEarly ? "refused" : "allowed");
    });
    const tallies = [...this.#tallies.values()];
    return tallies.map((tally) => ({ ...tally.report(), ...this.#destinations.report(tally) }));
  }

  get caveats(): (string | false)[] {
    return [
      this.#hasUncheckedDelay &&
        "The log has whole seconds, so a delay of less than a second was not checked.",
      this.#latecomers.size > 0 &&
        `There are too many names to follow each, so one that came late has its first ${BUSY} requests in ${THE_REST.name}.`,
      this.#destinations.isPruned &&
        "There are too many sections and parameters to keep, so the counts of rare ones may be low.",
    ];
  }

  #tallyOf(client: Client): BotTally {
    const hasRow = this.#tallies.has(client.key) || this.#earnsRow(client.key);
    const identity = hasRow ? identityOf(client) : THE_REST;
    const key = hasRow ? client.key : THE_REST.name;
    const tally = ensure(this.#tallies, key, () => new BotTally(identity));
    // Of several spellings of a name, the first in the alphabet stands.
    if (identity.name < tally.identity.name) tally.identity = identity;
    return tally;
  }

  #earnsRow(key: string): boolean {
    if (key.length > LONGEST_NAME) return false;
    if (this.#tallies.size < MOST_NAMES || findBot(key)) return true;
    const requests = (this.#latecomers.get(key) ?? 0) + 1;
    this.#latecomers.set(key, requests);
    return requests > BUSY && this.#tallies.size < 2 * MOST_NAMES;
  }
}
