/**
 * To add a format whose fields have names, as in JSON, add a row to field-table.ts. To add a text
 * format, give it a function in text-lines.ts and a place in `read` below.
 */

import { NO_REQUEST, type Part } from "./entry.js";
import type { Fields } from "./field-table.js";
import { readFields } from "./read-fields.js";
import { readAlb, readCombined, unglue } from "./text-lines.js";
import { createW3cReader } from "./w3c.js";

export const KNOWN_FORMATS =
  "the combined format of nginx and Apache, AWS ALB, W3C (CloudFront, IIS), or JSON from pino-http, Fastify, nginx, Caddy, Traefik, Vercel, Cloudflare Logpush, Google Cloud or onDecision";

// biome-ignore lint/suspicious/noControlCharactersInRegex: Compose and morgan colour their lines.
const COLOUR = /\x1b\[[\d;]*m/g;
/** containerd and CRI-O cut a long line into parts marked P, and a last one marked F. */
const CONTAINER_PART = /^\d\S+ std(?:out|err) ([PF]) /;
const LONGEST_JOINED = 1024 * 1024;
const OBJECT_START = /\{\s*"/;

/** Gives a reader for the records of one file. Each format skips whatever prefix a line has. */
export function createRecordReader(): (record: string) => Part | undefined {
  const readW3c = createW3cReader();
  let unfinished = "";

  function read(record: string): Part | undefined {
    const line = record.includes("\x1b") ? record.replace(COLOUR, "") : record;
    if (line.startsWith("{")) return readJson(line);
    return readCombined(line) ?? readJson(line) ?? readAlb(line) ?? readW3c(unglue(line));
  }

  function readJson(line: string): Part | undefined {
    const start = line.search(OBJECT_START);
    const fields = start >= 0 && parseObject(line.slice(start, line.lastIndexOf("}") + 1));
    if (!fields) return undefined;
    // Docker wraps each line of a container as `log`, and winston each of morgan's as `message`.
    const inner = fields.log ?? fields.message;
    const part = readFields(fields, line.slice(0, start));
    return part ?? (typeof inner === "string" ? read(inner.trimEnd()) : undefined);
  }

  return (record) => {
    const part = CONTAINER_PART.exec(record);
    if (!part) return read(record);
    const [prefix, mark] = part;
    const line = unfinished ? unfinished + record.slice(prefix.length) : record;
    unfinished = mark === "P" && line.length < LONGEST_JOINED ? line : "";
    return unfinished ? NO_REQUEST : read(line);
  };
}

/** @param text Starts with a brace, so it is an object if it is JSON at all. */
function parseObject(text: string): Fields | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
