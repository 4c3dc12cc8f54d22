import type { LogEntry, Part } from "../formats/entry.js";

/** The lines of one request are joined if fewer than this many other requests lie between them. */
const WINDOW = 25_000;

/** Makes one request of those that Fastify and Vercel log in several lines, in either order. */
export class RequestJoiner {
  /** What is known of each request that may have more lines, oldest first. */
  readonly #pending = new Map<string, Part>();

  constructor(private readonly onRequest: (entry: LogEntry) => void) {}

  add(part: Part): void {
    if (part.id === undefined) this.#count(part);
    else this.#join(part.id, part, this.#pending.get(part.id));
    // Many go at once, since a Map is slow to find its first key after deletions.
    if (this.#pending.size > 1.2 * WINDOW) this.end(WINDOW);
  }

  /** Stops waiting for more lines, except for the latest requests. */
  end(latest = 0): void {
    for (const [id, part] of this.#pending) {
      if (this.#pending.size <= latest) return;
      this.#pending.delete(id);
      this.#count(part);
    }
  }

  #join(id: string, part: Part, earlier: Part | undefined): void {
    if (!earlier || ("url" in part && part.format.repeatsRequests)) {
      this.#pending.set(id, { ...part, status: earlier?.status ?? part.status });
    } else if ("url" in earlier === "url" in part) {
      // The same half again is another request, since a server that restarts uses its ids again.
      this.#count(earlier);
      this.#pending.set(id, part);
    } else {
      this.#count({ ...earlier, ...part, status: earlier.status ?? part.status });
      this.#pending.delete(id);
    }
  }

  #count(part: Part): void {
    if ("url" in part) this.onRequest(part);
  }
}
