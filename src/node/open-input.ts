import { createReadStream, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";

/** Bytes that are read as they are needed. */
export interface Input {
  readonly bytes: AsyncIterable<Uint8Array>;
  /** 0 if it is not known. */
  readonly size: number;
}

const GZIP_FIRST_BYTE = 0x1f;
const CHUNK_SIZE = 64 * 1024;

/** A file, or standard input for `-`. */
export function openInput(name: string): Input {
  if (name === "-") return { bytes: process.stdin, size: 0 };
  return { size: statSync(name).size, bytes: createReadStream(name) };
}

/**
 * An input's text in pieces, gzipped or not.
 *
 * @param onRead Told the size of each piece as it is stored, for a progress bar.
 */
export async function* readText(
  { bytes }: Input,
  onRead: (size: number) => void,
): AsyncGenerator<string> {
  const { head, all } = await peek(counted(bytes, onRead), 1);
  const isGzip = head[0]?.[0] === GZIP_FIRST_BYTE;
  // A failure anywhere in the pipeline reaches the loop below, so its callback has nothing to do.
  const plain = isGzip ? pipeline(all, createGunzip({ chunkSize: CHUNK_SIZE }), () => {}) : all;
  const decoder = new TextDecoder();
  for await (const chunk of plain) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

/** The pieces that hold a stream's first `length` items, and the whole stream, to be read as if untouched. */
export async function peek<T extends { readonly length: number }>(
  stream: AsyncGenerator<T>,
  length: number,
): Promise<{ head: T[]; all: AsyncGenerator<T> }> {
  const head: T[] = [];
  let failure: unknown;
  try {
    for (let seen = 0; seen < length; ) {
      const { done, value } = await stream.next();
      if (done) break;
      head.push(value);
      seen += value.length;
    }
  } catch (thrown) {
    failure = thrown;
  }
  async function* replay(): AsyncGenerator<T> {
    try {
      yield* head;
      if (failure) throw failure;
      yield* stream;
    } finally {
      await stream.return(undefined);
    }
  }
  return { head, all: replay() };
}

async function* counted(
  bytes: AsyncIterable<Uint8Array>,
  onRead: (size: number) => void,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of bytes) {
    onRead(chunk.length);
    yield chunk;
  }
}
