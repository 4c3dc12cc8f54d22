import type { Client } from "../../../bots/bot.js";
import { findBot } from "../../../bots/catalog.js";
import { type Identity, identityOf } from "../../../bots/identify.js";
import { detached, ensure } from "../../../collections.js";
import { fnv1a } from "../../../hash.js";
import { MOST_COUNTERS, paceKey, roundAt, secondsToWait } from "../../../http/pace.js";
import { decide } from "../../../site/decision.js";
import type { Environment } from "../../../site/environment.js";
import type { Visit } from "../../../site/visit.js";
import type { LogEntry, LoggedRequest } from "../formats/entry.js";
import type { BotReport } from "../report.js";
import { BotTally } from "./bot-tally.js";
import { Destinations } from "./destinations.js";
import { RequestTable } from "./request-table.js";
import type { Timeline } from "./timeline.js";

/** Anyone can make up names. Past this many, a new one shares a row until it has shown itself busy. */
const MOST_NAMES = 10_000;
const BUSY = 100;
const HASHES = 2 ** 20;
const LONGEST_NAME = 60;
const THE_REST: Identity = { name: "(other bots)", category: "unknown" };

/** The requests of one machine under one delay, which is 0 where it is not paced. */
interface Lane {
  readonly tally: BotTally;
  readonly delay: number;
}

/** Gives a function that takes requests in time order, and says which outrun a delay. */
function pacerFor(delay: number): (time: number, budget: number) => boolean {
  const counts = new Map<number, number>();
  let round = 0;
  return (time, budget) => {
    if (roundAt(time, delay) !== round || counts.size > MOST_COUNTERS) counts.clear();
    round = roundAt(time, delay);
    const count = (counts.get(budget) ?? 0) + 1;
    counts.set(budget, count);
    return secondsToWait(count, time, delay) > 0;
  };
}

/** Follows every client that is not a browser, whether or not the rules bind it. */
export class Machines {
  readonly #tallies = new Map<string, BotTally>();
  /** The requests of the names that have no row, by their hash. Two that share one earn theirs sooner. */
  #latecomers: Uint32Array | undefined;
  readonly #lanes: Lane[] = [];
  readonly #laneNumbers = new Map<number, Map<BotTally, number>>();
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
    tally.add(status, visit, ruling);
    this.#destinations.add(tally, visit.target);

    const isRefused = ruling.rule?.type === "disallow";
    if (isRefused) this.#destinations.addBroken(tally, ruling.rule, environment.name);
    const enforced = (!isRefused && ruling.enforcedDelay) || 0;
    // In whole seconds, a bot that keeps a delay of 0.1 s would seem to make ten requests at once.
    const delay = enforced >= 1 || isPrecise ? enforced : 0;
    this.#hasUncheckedDelay ||= delay !== enforced;
    if (!delay) this.timeline.add(time, isRefused ? "refused" : "allowed");
    const numbers = ensure(this.#laneNumbers, delay, () => new Map());
    const lane = ensure(numbers, tally, () => this.#lanes.push({ tally, delay }) - 1);
    // A key has an address in it, and a log can have millions, so only its hash is kept.
    this.#requests.add(time, lane, delay && fnv1a(paceKey(visit.client, address, host)));
  }

  /** Judges their pace, which puts the last requests on the timeline. Call it once. */
  finish(): BotReport[] {
    const pacers = new Map([...this.#laneNumbers.keys()].map((delay) => [delay, pacerFor(delay)]));
    this.#requests.forEachInTimeOrder((time, number, budget) => {
      const { tally, delay = 0 } = this.#lanes[number] ?? {};
      const isEarly = delay > 0 && pacers.get(delay)?.(time, budget) === true;
      tally?.replay(time, isEarly);
      if (delay > 0) this.timeline.add(time, isEarly ? "refused" : "allowed");
    });
    const tallies = [...this.#tallies.values()];
    return tallies.map((tally) => ({ ...tally.report(), ...this.#destinations.report(tally) }));
  }

  get caveats(): (string | false)[] {
    return [
      this.#hasUncheckedDelay &&
        "The log has whole seconds, so a delay of less than a second was not checked.",
      this.#latecomers !== undefined &&
        `There are too many names to follow each, so one that came late has up to ${BUSY} of its requests in ${THE_REST.name}.`,
      this.#destinations.isPruned &&
        "There are too many sections, parameters or broken rules to keep, so the counts of rare ones may be low.",
    ];
  }

  #tallyOf(client: Client): BotTally {
    const hasRow = this.#tallies.has(client.key) || this.#earnsRow(client.key);
    const identity = hasRow ? identityOf(client) : THE_REST;
    const key = hasRow ? client.key : THE_REST.name;
    const known = this.#tallies.get(key);
    // Of several spellings of a name, the first in the alphabet stands.
    if (known && known.identity.name <= identity.name) return known;
    const tally = known ?? new BotTally(identity);
    tally.identity = { ...identity, name: detached(identity.name) };
    this.#tallies.set(detached(key), tally);
    return tally;
  }

  #earnsRow(key: string): boolean {
    if (key.length > LONGEST_NAME) return false;
    if (this.#tallies.size < MOST_NAMES || findBot(key)) return true;
    this.#latecomers ??= new Uint32Array(HASHES);
    const hash = fnv1a(key) % HASHES;
    const requests = (this.#latecomers[hash] ?? 0) + 1;
    this.#latecomers[hash] = requests;
    return requests > BUSY && this.#tallies.size < 2 * MOST_NAMES;
  }
}
