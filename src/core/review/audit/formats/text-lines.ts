/** The formats whose fields are known by their place in a line. */

import type { LogEntry, LogFormat } from "./entry.js";
import { firstAddress, hostIn, present, readRequestLine, readTime } from "./values.js";

const COMBINED: LogFormat = { name: "combined" };
const ALB: LogFormat = { name: "AWS ALB" };
export const TRAEFIK: LogFormat = {
  name: "Traefik",
  advice: "Start Traefik with --accesslog.fields.headers.names.User-Agent=keep.",
};

const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|["\\bnrt])/g;
/** `[time] "request" status bytes "referrer" "user agent"`, and what follows it. */
const COMBINED_LINE = new RegExp(
  String.raw` \[([^\]]{19,35})\] ${QUOTED} (\d{1,3}|-) (?:[^\s"]+ ){1,4}${QUOTED} ${QUOTED} ?(.*)`,
);
/** Traefik adds a count, a router, a server and a duration. */
const TRAEFIK_ENDING = /^\d+ "[^"]*" "[^"]*" \d+ms/;
const ADDRESS = /^"?(?:\d+(?:\.\d+){3}|(?=[^:\s]*::|(?:[^:\s]*:){3})[\da-f:.]+)(?:[,"]|$)/i;
const HOST = /^[\w-]+(?:\.[\w.-]+(?::\d+)?|:\d+)$/;

const ALB_TIME = String.raw`(\d{4}-\d\d-\d\dT[\d:.]{8,18}Z)`;
/** `time balancer client:port target durations status its-status sizes "request" "user agent" … time` */
const ALB_LINE = new RegExp(
  String.raw`${ALB_TIME} \S+ (\S{1,47}):\d+ \S+ (?:-?[\d.]+ ){3}(\S+) \S+ \d+ \d+ ${QUOTED} ${QUOTED}(?:.*? ${ALB_TIME} ")?`,
);

/** The format of nginx, Apache, morgan and many more, with anything in front of it or behind. */
export function readCombined(line: string): LogEntry | undefined {
  const match = COMBINED_LINE.exec(line);
  if (!match) return undefined;
  const [, stamp, request, status, , userAgent, ending = ""] = match;
  // `shop.example:443 client, proxy - user` is read from its end, since a prefix can be anything.
  const words = line.slice(0, match.index).split(" ").slice(0, -2);
  let client = words.pop() ?? "";
  while (words.at(-1)?.endsWith(",") || ADDRESS.test(words.at(-1) ?? ""))
    client = words.pop() ?? "";
  const host = HOST.exec(words.at(-1) ?? "")?.[0];
  // nginx's stock `main` format has the proxy in front, and X-Forwarded-For in quotes behind.
  if (ending.startsWith('"') && ADDRESS.test(ending)) client = ending;
  const format = TRAEFIK_ENDING.test(ending) ? TRAEFIK : COMBINED;
  return toEntry(format, { stamp, client, host, request, userAgent, status });
}

export function readAlb(line: string): LogEntry | undefined {
  // Older logs, and those of Classic balancers, have only the time of the response.
  const [, answered, client, status, request, userAgent, stamp = answered] =
    ALB_LINE.exec(line) ?? [];
  return toEntry(ALB, { stamp, client, request, userAgent, status });
}

function toEntry(
  format: LogFormat,
  fields: Record<string, string | undefined>,
): LogEntry | undefined {
  const when = readTime(fields.stamp ?? "");
  if (!when) return undefined;
  const { method, url } = readRequestLine(unquote(fields.request));
  return {
    format,
    time: when.time,
    isPrecise: when.isPrecise,
    address: firstAddress(fields.client),
    host: format === ALB ? hostIn(url) : fields.host,
    method,
    url,
    userAgent: present(unquote(fields.userAgent)),
    status: Number(fields.status) || undefined,
  };
}

/** Undoes Apache's `\"` and nginx's `\x22`. A byte outside ASCII becomes a URL's escape for it. */
function unquote(text = ""): string {
  return text.replace(ESCAPE, (sequence, hex: string | undefined) => {
    if (hex === undefined) return JSON.parse(`"${sequence}"`);
    return hex < "80" ? decodeURIComponent(`%${hex}`) : `%${hex}`;
  });
}
