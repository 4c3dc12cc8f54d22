import { createLRU } from "lru.min";
import type { LogEntry, Part } from "../formats/entry.js";

/** The lines of one request are joined if fewer than this many other requests lie between them. */
const WINDOW = 25_000;

/** Makes one request of those that Fastify and Vercel log in several lines, in either order. */
export class RequestJoiner {
  /** Each request that may have more lines. It counts once it is deleted, replaced or too old. */
  readonly #pending = createLRU<string, Part>({
    max: WINDOW,
    onEviction: (_, part) => this.#count(part),
  });

  constructor(private readonly onRequest: (entry: LogEntry) => void) {}

  add(part: Part): void {
    if (part.id === undefined) this.#count(part);
    else this.#join(part.id, part, this.#pending.peek(part.id));
  }

  end(): void {
    this.#pending.clear();
  }

  #join(id: string, part: Part, earlier: Part | undefined): void {
    const mayRepeat = "format" in part && part.format.repeatsRequests;
    if (earlier && (mayRepeat || "format" in earlier !== "format" in part)) {
      Object.assign(earlier, part, { status: earlier.status ?? part.status });
      if (!mayRepeat) this.#pending.delete(id);
    } else {
      // The same half again is another request, since a server that restarts uses its ids again.
      this.#pending.set(id, part);
    }
  }

  #count(part: Part): void {
    if ("format" in part) this.onRequest(part);
  }
}
