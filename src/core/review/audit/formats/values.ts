/** The ways in which logs write times, requests and addresses. */

import type { LogTime } from "./entry.js";

/** A timestamp in the manner of RFC 3339, anywhere in a text. Caddy's console has slashes. */
const ISO_TIME = /(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?) ?(Z|[+-]\d\d:?\d\d)?/;
const APACHE_TIME = /^(\d\d)\/([A-Za-z]{3})\/(\d{4}):(\d\d:\d\d:\d\d(?:\.\d+)?) ([+-]\d{4})$/;
const LAST_TIME = Date.UTC(2100, 0);

/** Neighbouring lines mostly share their second, and parsing a date is the costliest step. */
let last: { text: string; time: LogTime | undefined } = { text: "", time: undefined };

/** Takes a timestamp, which is in UTC if it has no zone, or a count since 1970 in any unit. */
export function readTime(text: string): LogTime | undefined {
  if (text !== last.text) {
    const count = Number(text);
    const time = Math.round(count > 0 ? toMilliseconds(count) : parseTimestamp(text));
    const isPrecise = text.includes(".") || count > LAST_TIME / 1000;
    last = { text, time: time > 0 && time < LAST_TIME ? { time, isPrecise } : undefined };
  }
  return last.time;
}

function toMilliseconds(count: number): number {
  let time = count * 1000;
  for (let unit = 0; unit < 3 && time > LAST_TIME; unit++) time /= 1000;
  return time;
}

function parseTimestamp(text: string): number {
  if (APACHE_TIME.test(text)) return Date.parse(text.replace(APACHE_TIME, "$1 $2 $3 $4 $5"));
  const [, year, month, day, clock, zone = "Z"] = ISO_TIME.exec(text) ?? [];
  return year ? Date.parse(`${year}-${month}-${day}T${clock}${zone}`) : Number.NaN;
}

/** Logs write a hyphen, or nothing, for a value that they lack. */
export function present(text: string | undefined): string | undefined {
  return text === "-" || text === "" ? undefined : text;
}

/** `GET /cart HTTP/1.1`, or a URL alone. */
export function readRequestLine(text: string): { method: string; url: string } {
  const match = /^([A-Z-]+) (\S+)/.exec(text);
  return { method: match?.[1] ?? "GET", url: match?.[2] ?? text };
}

/** Proxies add themselves to the end of a list, so the client is the first. */
export function firstAddress(list = ""): string | undefined {
  return present(/[^\s,"[\]]+/.exec(list)?.[0]);
}

/** The host of an absolute URL, which is where load balancers log it. */
export function hostIn(url: string): string | undefined {
  return /^[a-z]+:\/\/([^/?#]+)/i.exec(url)?.[1];
}
