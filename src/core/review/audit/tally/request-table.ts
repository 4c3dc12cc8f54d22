const CHUNK_SIZE = 2 ** 16;
/** The table is put in order one span of time after another, so that little is sorted at once. */
const SPANS = 64;
const SAMPLED_EVERY = 256;

/** A machine's request. All but `time` are whole numbers that mean something to the caller. */
export interface Row {
  readonly time: number;
  /** Under 65,536. */
  readonly bot: number;
  /** Under 256. */
  readonly delay: number;
  readonly budget: number;
}

const newChunk = () => ({
  length: 0,
  seconds: new Uint32Array(CHUNK_SIZE),
  milliseconds: new Uint16Array(CHUNK_SIZE),
  bots: new Uint16Array(CHUNK_SIZE),
  delays: new Uint8ClampedArray(CHUNK_SIZE),
  budgets: new Uint32Array(CHUNK_SIZE),
});

/** Logs are seldom in time order, so requests are kept until the end, in 13 bytes each. */
export class RequestTable {
  readonly #chunks: ReturnType<typeof newChunk>[] = [];
  readonly #sampledSeconds: number[] = [];

  add({ time, bot, delay, budget }: Row): void {
    let chunk = this.#chunks.at(-1);
    if (!chunk || chunk.length === CHUNK_SIZE) {
      chunk = newChunk();
      this.#chunks.push(chunk);
    }
    const at = chunk.length++;
    chunk.seconds[at] = time / 1000;
    chunk.milliseconds[at] = time % 1000;
    chunk.bots[at] = bot;
    chunk.delays[at] = delay;
    chunk.budgets[at] = budget;
    if (at % SAMPLED_EVERY === 0) this.#sampledSeconds.push(Math.floor(time / 1000));
  }

  forEachInTimeOrder(visit: (row: Row) => void): void {
    const sorted = Uint32Array.from(this.#sampledSeconds).sort();
    const step = Math.ceil(sorted.length / SPANS);
    let start = 0;
    for (const end of [...sorted.filter((_, index) => index % step === 0), Infinity]) {
      const numbers = this.#between(start, end).sort((a, b) => this.#timeOf(a) - this.#timeOf(b));
      for (const number of numbers) visit(this.#rowOf(number));
      start = end;
    }
  }

  /** The number of each row from one second up to another. */
  #between(start: number, end: number): number[] {
    const numbers: number[] = [];
    for (const [index, { length, seconds }] of this.#chunks.entries()) {
      for (let at = 0; at < length; at++) {
        const second = seconds[at] ?? 0;
        if (second >= start && second < end) numbers.push(index * CHUNK_SIZE + at);
      }
    }
    return numbers;
  }

  #timeOf(number: number): number {
    const [chunk, at] = [this.#chunks[Math.floor(number / CHUNK_SIZE)], number % CHUNK_SIZE];
    return (chunk?.seconds[at] ?? 0) * 1000 + (chunk?.milliseconds[at] ?? 0);
  }

  #rowOf(number: number): Row {
    const [chunk, at] = [this.#chunks[Math.floor(number / CHUNK_SIZE)], number % CHUNK_SIZE];
    const [bot = 0, delay = 0, budget = 0] = [
      chunk?.bots[at],
      chunk?.delays[at],
      chunk?.budgets[at],
    ];
    return { time: this.#timeOf(number), bot, delay, budget };
  }
}
