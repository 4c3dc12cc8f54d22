const CHUNK_SIZE = 2 ** 16;
/** The table is put in order one span of time after another, so that little is sorted at once. */
const SPANS = 512;
const SAMPLED_EVERY = 256;

export const MOST_LANES = 2 ** 16;

/** A column is missing while all its cells are 0, as milliseconds are in a log of whole seconds. */
interface Chunk {
  length: number;
  earliest: number;
  latest: number;
  readonly seconds: Uint32Array;
  milliseconds?: Uint16Array;
  lanes?: Uint16Array;
  budgets?: Uint32Array;
}

type Column = "seconds" | "milliseconds" | "lanes" | "budgets";

/** Logs are seldom in time order, so machines' requests are kept until the end, in 12 bytes at most. */
export class RequestTable {
  readonly #chunks: Chunk[] = [];
  readonly #sampledSeconds: number[] = [];

  add(time: number, lane: number, budget: number): void {
    let chunk = this.#chunks.at(-1);
    if (!chunk || chunk.length === CHUNK_SIZE) {
      chunk = { length: 0, earliest: time, latest: time, seconds: new Uint32Array(CHUNK_SIZE) };
      this.#chunks.push(chunk);
    }
    const at = chunk.length++;
    chunk.earliest = Math.min(chunk.earliest, time);
    chunk.latest = Math.max(chunk.latest, time);
    chunk.seconds[at] = time / 1000;
    if (time % 1000) chunk.milliseconds ??= new Uint16Array(CHUNK_SIZE);
    if (lane) chunk.lanes ??= new Uint16Array(CHUNK_SIZE);
    if (budget) chunk.budgets ??= new Uint32Array(CHUNK_SIZE);
    if (chunk.milliseconds) chunk.milliseconds[at] = time % 1000;
    if (chunk.lanes) chunk.lanes[at] = lane;
    if (chunk.budgets) chunk.budgets[at] = budget;
    if (at % SAMPLED_EVERY === 0) this.#sampledSeconds.push(Math.floor(time / 1000));
  }

  forEachInTimeOrder(visit: (time: number, lane: number, budget: number) => void): void {
    const sorted = Uint32Array.from(this.#sampledSeconds).sort();
    const step = Math.ceil(sorted.length / SPANS);
    let start = 0;
    for (const end of [...sorted.filter((_, index) => index % step === 0), Infinity]) {
      const rows = this.#between(start, end).sort((a, b) => this.#timeOf(a) - this.#timeOf(b));
      for (const row of rows)
        visit(this.#timeOf(row), this.#cell("lanes", row), this.#cell("budgets", row));
      start = end;
    }
  }

  /** The number of each row from one second up to another. */
  #between(start: number, end: number): number[] {
    const rows: number[] = [];
    for (const [index, { length, earliest, latest, seconds }] of this.#chunks.entries()) {
      if (latest < start * 1000 || earliest >= end * 1000) continue;
      for (let at = 0; at < length; at++) {
        const second = seconds[at] ?? 0;
        if (second >= start && second < end) rows.push(index * CHUNK_SIZE + at);
      }
    }
    return rows;
  }

  #timeOf(row: number): number {
    return this.#cell("seconds", row) * 1000 + this.#cell("milliseconds", row);
  }

  #cell(column: Column, row: number): number {
    return this.#chunks[Math.floor(row / CHUNK_SIZE)]?.[column]?.[row % CHUNK_SIZE] ?? 0;
  }
}
