/** The ways in which logs write times, requests and addresses. */

import type { LogTime } from "./entry.js";

/** A timestamp in the manner of RFC 3339, anywhere in a text. Caddy's console has slashes. */
const ISO_TIME = /(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?) ?(Z|[+-]\d\d:?\d\d)?/;
const APACHE_TIME = /^\d\d\/[A-Za-z]{3}\/\d{4}:\d\d:[0-5]\d:[0-5]\d(?:\.\d+)? [+-]\d{4}$/;
const LAST_TIME = Date.UTC(2100, 0);

/** Takes a timestamp, which is in UTC if it has no zone, or a count since 1970 in any unit. */
export function readTime(text: string): LogTime | undefined {
  const isApache = APACHE_TIME.test(text);
  const count = isApache ? 0 : Number(text);
  const exact = isApache ? parseApache(text) : count > 0 ? toMilliseconds(count) : parseIso(text);
  const time = Math.round(exact);
  const isPrecise = text.includes(".") || count > LAST_TIME / 1000;
  return time > 0 && time < LAST_TIME ? { time, isPrecise } : undefined;
}

function toMilliseconds(count: number): number {
  let time = count * 1000;
  for (let unit = 0; unit < 3 && time > LAST_TIME; unit++) time /= 1000;
  return time;
}

/** Parsing a date is the costliest step, and neighbouring lines mostly share their hour. */
let last = { hour: "none", zone: "", start: Number.NaN };

/** `31/Dec/2026:10:00:00 +0000` */
function parseApache(text: string): number {
  if (!text.startsWith(last.hour) || !text.endsWith(last.zone)) {
    const [hour, zone] = [text.slice(0, 14), text.slice(-5)];
    last = { hour, zone, start: Date.parse(`${hour.replace(/[/:]/g, " ")}:00 ${zone}`) };
  }
  return last.start + (Number(text.slice(15, 17)) * 60 + Number(text.slice(18, -6))) * 1000;
}

function parseIso(text: string): number {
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
