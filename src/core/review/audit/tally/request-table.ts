const CHUNK_SIZE = 2 ** 16;
/** The milliseconds, about 50 days, that a Uint32Array can count. */
const ERA = 2 ** 32;
/** The lanes that a Uint16Array can count. Few logs have more. */
const LANES_IN_A_CHUNK = 2 ** 16;
/** The table is put in order one span of time after another, so that little is sorted at once. */
const MOST_SPANS = 512;
const SAMPLED_EVERY = 256;
const FEWEST_SAMPLES_IN_A_SPAN = 32;

/** Some requests, in columns. A time counts from the chunk's era, and a lane from its first. */
class Chunk {
  length = 0;
  earliest = Infinity;
  latest = 0;
  readonly sinceEra = new Uint32Array(CHUNK_SIZE);
  readonly lanes = new Uint16Array(CHUNK_SIZE);
  readonly budgets = new Uint32Array(CHUNK_SIZE);

  constructor(
    readonly era: number,
    readonly firstLane: number,
  ) {}
}

type OnRequest = (time: number, lane: number, budget: number) => void;

/** Logs are seldom in time order, so machines' requests are kept until the end, in 10 bytes each. */
export class RequestTable {
  #chunks: Chunk[] = [];
  readonly #sampledTimes: number[] = [];

  add(time: number, lane: number, budget: number): void {
    const era = Math.floor(time / ERA) * ERA;
    const firstLane = lane - (lane % LANES_IN_A_CHUNK);
    let chunk = this.#chunks.findLast((each) => each.era === era && each.firstLane === firstLane);
    if (!chunk || chunk.length === CHUNK_SIZE) {
      chunk = new Chunk(era, firstLane);
      this.#chunks.push(chunk);
    }
    const at = chunk.length++;
    chunk.earliest = Math.min(chunk.earliest, time);
    chunk.latest = Math.max(chunk.latest, time);
    chunk.sinceEra[at] = time - era;
    chunk.lanes[at] = lane - firstLane;
    chunk.budgets[at] = budget;
    if (at % SAMPLED_EVERY === 0) this.#sampledTimes.push(time);
  }

  /** It empties the table on the way. */
  forEachInTimeOrder(visit: OnRequest): void {
    const sorted = Float64Array.from(this.#sampledTimes).sort();
    const step = Math.max(Math.ceil(sorted.length / MOST_SPANS), FEWEST_SAMPLES_IN_A_SPAN);
    let start = 0;
    for (const end of [...new Set(sorted.filter((_, index) => index % step === 0)), Infinity]) {
      this.#chunks = this.#chunks.filter(({ latest }) => latest >= start);
      const later: number[] = [];
      for (const [index, { era, length, earliest, sinceEra }] of this.#chunks.entries()) {
        for (let at = 0; earliest < end && at < length; at++) {
          const time = era + (sinceEra[at] ?? 0);
          // Millions of requests may share a time. That one then starts a span, and needs no sorting.
          if (time === start) this.#visit(index * CHUNK_SIZE + at, visit);
          else if (time > start && time < end) later.push(index * CHUNK_SIZE + at);
        }
      }
      for (const row of later.sort((a, b) => this.#timeOf(a) - this.#timeOf(b)))
        this.#visit(row, visit);
      start = end;
    }
  }

  #timeOf(row: number): number {
    const chunk = this.#chunks[Math.floor(row / CHUNK_SIZE)];
    return (chunk?.era ?? 0) + (chunk?.sinceEra[row % CHUNK_SIZE] ?? 0);
  }

  #visit(row: number, visit: OnRequest): void {
    const [chunk, at] = [this.#chunks[Math.floor(row / CHUNK_SIZE)], row % CHUNK_SIZE];
    const lane = (chunk?.firstLane ?? 0) + (chunk?.lanes[at] ?? 0);
    visit(this.#timeOf(row), lane, chunk?.budgets[at] ?? 0);
  }
}
