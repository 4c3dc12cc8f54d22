import { createLRU } from "lru.min";
import { type MaybePromise, withDeadline } from "../async.js";
import { isCurated } from "../bots/catalog.js";
import type { Client } from "../bots/client.js";
import { bareHost } from "../site/hosts.js";
import { networkOf } from "./peer.js";

/** The part of a rate-limiter-flexible limiter that pacing uses. Its own limits play no part. */
export interface PaceStore {
  /** Adds to a counter in one atomic step. A new counter lasts for `customDuration` seconds. */
  penalty(
    key: string,
    points: number,
    options: { customDuration: number },
  ): Promise<{ consumedPoints: number }>;
}

export interface PaceOptions {
  /** Shared between instances. By default, requests are counted in this process. */
  readonly store?: PaceStore | undefined;
}

/** @internal Counts a request, and gives 0 if it may pass, or else the seconds to wait. */
export type Pacer = (key: string, delay: number) => MaybePromise<number>;

/**
 * Requests are counted in rounds of this many delays. A round allows as many at once and one more
 * for each delay gone by, so that a crawler always gets its share and never twice that.
 */
const ROUND = 8;
const MOST_COUNTERS = 50_000;
const STORE_DEADLINE_MS = 250;
/** After a fault the store is left alone for this long, so that requests do not queue behind it. */
const STORE_REST_MS = 1000;

/**
 * @internal Names the budget that a request spends. A crawler's whole fleet has one for each host,
 * but an impostor must not be able to spend a search engine's.
 */
export function paceKey(
  { key, bot, isCrawler }: Client,
  address: string,
  host: string | undefined,
  isVerified = false,
): string {
  const isFleet = isVerified || (isCrawler && isCurated(bot) && bot.category !== "search");
  // `join` copies, where a concatenation would keep the headers that these were cut from alive.
  const joined = [
    key.slice(0, 40),
    isFleet ? "" : networkOf(address).slice(0, 20),
    bareHost(host ?? "").slice(0, 100),
  ].join("|");
  // Memcached takes 250 bytes, and no space or control character.
  return joined.toLowerCase().replace(/[^!-~]/g, "_");
}

/** The clock names the round, so a command that reaches the store late counts in its own. */
function roundAt(time: number, key: string, delay: number) {
  const delays = time / (delay * 1000);
  const elapsed = delays % ROUND;
  return {
    counter: `${key}|${Math.floor(delays / ROUND)}`,
    secondsToWait(count: number): number {
      const nextTurn = Math.min(count + 1 - ROUND, ROUND);
      return count > ROUND + elapsed ? (nextTurn - elapsed) * delay : 0;
    },
  };
}

/** @internal */
export function memoryPacer(): (key: string, delay: number, time?: number) => number {
  const counts = createLRU<string, number>({ max: MOST_COUNTERS });
  return (key, delay, time = Date.now()) => {
    const { counter, secondsToWait } = roundAt(time, key, delay);
    const count = (counts.get(counter) ?? 0) + 1;
    counts.set(counter, count);
    return secondsToWait(count);
  };
}

/** @internal */
export function storePacer(store: PaceStore): Pacer {
  let restUntil = 0;
  return async (key, delay) => {
    if (Date.now() < restUntil) return 0;
    const { counter, secondsToWait } = roundAt(Date.now(), key, delay);
    // Stores count in whole seconds, and Memcached may drop a key one second early.
    const customDuration = Math.ceil(ROUND * delay) + 1;
    try {
      const counted = store.penalty(counter, 1, { customDuration });
      return secondsToWait((await withDeadline(counted, STORE_DEADLINE_MS)).consumedPoints);
    } catch (failure) {
      restUntil = Date.now() + STORE_REST_MS;
      throw failure;
    }
  };
}
