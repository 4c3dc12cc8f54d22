import { ensure } from "../../../collections.js";
import type { LoggedRequest } from "./entry.js";
import { type LogTime, NO_REQUEST, type Part } from "./entry.js";
import { FIELD_FORMATS, type Fields } from "./field-table.js";
import { firstAddress, hostIn, present, readRequestLine, readTime } from "./values.js";

const TARGET = /^(?:\/|https?:\/\/|\*$)/;

const capitalizedNames = new Map<string, string>();
const pathsOf = new Map<string, string[][]>();

/**
 * Reads named fields by their row of the table.
 *
 * @param prefix What stood in front of them on the line, which has the time if they do not.
 */
export function readFields(fields: Fields, prefix = ""): Part | undefined {
  const format = FIELD_FORMATS.find(({ matches }) => matches(fields));
  if (!format) return undefined;
  const text = (place: string | undefined) => textOf(valueAt(fields, place));
  const status = Number(text(format.status)) || undefined;
  if (format.isInternal?.(fields, status)) return NO_REQUEST;
  const id = text(format.id?.[0]) && format.id?.map(text).join(" ");
  if (!format.url) return id ? { id, status } : undefined;

  const { method, url: path } = readRequestLine(text(format.url) ?? "");
  const { date, time, elapsed } = format;
  const logged = readTime(date ? `${text(date)} ${text(time)}` : (text(time) ?? prefix));
  const when = arrivalOf(logged, elapsed ? Number(text(elapsed.place)) * elapsed.unit : 0);
  if (!when || !TARGET.test(path)) return undefined;
  const readRequest = (): LoggedRequest => {
    const query = path.includes("?") ? undefined : text(format.query);
    const url = query ? `${path}?${query}` : path;
    return {
      address: firstAddress(text(format.address)),
      host: text(format.host) ?? hostIn(url),
      method: text(format.method) ?? method,
      url: format.decodeUrl?.(url) ?? url,
    };
  };
  const userAgent = text(format.userAgent);
  return {
    format,
    time: when.time,
    isPrecise: when.isPrecise,
    readRequest,
    userAgent: userAgent && (format.decodeUserAgent?.(userAgent) ?? userAgent),
    status,
    id,
    bot: text(format.bot),
    header: headerReader(valueAt(fields, format.headers)),
  };
}

/** The guard paces a request when it arrives, however long the response takes. */
function arrivalOf(logged: LogTime | undefined, elapsed: number): LogTime | undefined {
  if (!logged?.isPrecise || !(elapsed > 0 && elapsed < logged.time)) return logged;
  return { time: logged.time - Math.round(elapsed), isPrecise: true };
}

function valueAt(fields: Fields, place: string | undefined): unknown {
  if (place === undefined) return undefined;
  const paths = ensure(pathsOf, place, () => place.split(" ").map((path) => path.split(".")));
  for (const path of paths) {
    const value = path.reduce(member, fields);
    if (typeof value === "string" ? present(value) : value != null) return value;
  }
  return undefined;
}

function member(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? (value as Fields)[name] : undefined;
}

/** Caddy and Vercel give a header as a list of its values. */
function textOf(value: unknown): string | undefined {
  const first: unknown = Array.isArray(value) ? value[0] : value;
  if (typeof first === "number") return String(first);
  return typeof first === "string" ? present(first) : undefined;
}

/** Node spells a header's name in lower case, and Go with capitals. */
function headerReader(headers: unknown): (name: string) => string | undefined {
  const capitalized = (name: string) =>
    ensure(capitalizedNames, name, () =>
      name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()),
    );
  return (name) => textOf(headers && (member(headers, name) ?? member(headers, capitalized(name))));
}
