import { createLRU } from "lru.min";
import { type MaybePromise, withDeadline } from "../async.js";
import { ensure } from "../collections.js";
import { isWithin } from "./clock.js";

/** Pages may wait for the app's function too, so it must not hold them for long. */
export const LOOKUP_DEADLINE_MS = 2000;

const MOST_TENANTS = 5000;
const MOST_UNKNOWN_HOSTS = 10_000;
/** While no load of a host has succeeded, a failed one is tried again this soon. */
const RETRY_MS = 1000;

/** What the newest load that succeeded gave. A host that is no tenant's has no value. */
export interface Loaded<T> {
  readonly value: T | undefined;
  /** Loads are numbered as they start, since one that hung may end after a later one. */
  readonly number: number;
}

interface Slot<T> {
  loaded?: Loaded<T>;
  running?: { readonly since: number; readonly isAwaited: boolean; readonly end: Promise<void> };
  /** When the last load ended, in success or not. */
  endedAt?: number;
}

const ignore = (): void => {};

/** Keeps the last good value of each host, and decides when to load it again and who waits for that. */
export class Loads<T> {
  // Clients choose the host, so those without a value have a cache of their own to fill.
  readonly #tenants = createLRU<string, Slot<T>>({ max: MOST_TENANTS });
  readonly #unknown = createLRU<string, Slot<T>>({ max: MOST_UNKNOWN_HOSTS });
  #count = 0;

  constructor(
    private readonly load: (host: string, earlier: T | undefined) => Promise<T | undefined>,
    private readonly interval: number,
    private readonly onFailure: (failure: unknown, host: string) => void,
  ) {}

  /**
   * Starts a load if one is due. Every caller waits for a host's first load, and only one that
   * needs a fresh value waits for a later one.
   */
  get(host: string, needsFresh: boolean): MaybePromise<Loaded<T> | undefined> {
    const slot = this.#slotOf(host);
    const { loaded, running, endedAt } = slot;
    const rest = loaded ? this.interval : Math.min(this.interval, RETRY_MS);
    if (endedAt !== undefined && isWithin(rest, endedAt)) return loaded;
    const waits = needsFresh || endedAt === undefined;
    // A Worker drops a load that outlives its request. So none counts as running past the deadline,
    // and a caller that waits joins only a load that another is waiting for.
    const isRunning = running && isWithin(LOOKUP_DEADLINE_MS, running.since);
    const joins = isRunning && (running.isAwaited || !waits);
    const end = joins ? running.end : this.#start(slot, host, waits).catch(ignore);
    if (!waits) return loaded;
    const current = () => slot.loaded;
    return Promise.resolve(withDeadline(end, LOOKUP_DEADLINE_MS)).then(current, current);
  }

  /** A load that is already running may have read the old value, so this always starts its own. */
  reload(host: string): Promise<void> {
    return this.#start(this.#slotOf(host), host, true);
  }

  #slotOf(host: string): Slot<T> {
    return this.#tenants.get(host) ?? ensure(this.#unknown, host, () => ({}));
  }

  async #start(slot: Slot<T>, host: string, isAwaited: boolean): Promise<void> {
    const work = withDeadline(this.#loadInto(slot, host), LOOKUP_DEADLINE_MS, !isAwaited);
    const finish = (): void => {
      if (slot.running === running)
        Object.assign(slot, { running: undefined, endedAt: Date.now() });
    };
    const running = {
      since: Date.now(),
      isAwaited,
      end: Promise.resolve(work).then(finish, finish),
    };
    slot.running = running;
    try {
      await work;
    } catch (failure) {
      this.onFailure(failure, host);
      throw failure;
    }
  }

  async #loadInto(slot: Slot<T>, host: string): Promise<void> {
    const number = ++this.#count;
    const value = await this.load(host, slot.loaded?.value);
    if (slot.loaded && slot.loaded.number > number) return;
    slot.loaded = { value, number };
    (value ? this.#unknown : this.#tenants).delete(host);
    (value ? this.#tenants : this.#unknown).set(host, slot);
  }
}
