/** The formats whose fields are known by their place in a line. */

import type { LogEntry, LogFormat, LoggedRequest, LogTime } from "./entry.js";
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
  const when = match && readTime(match[1] ?? "");
  if (!match || !when) return undefined;
  const ending = match[6] ?? "";
  const format = ending && TRAEFIK_ENDING.test(ending) ? TRAEFIK : COMBINED;

  function readRequest(): LoggedRequest {
    // `shop.example:443 client, proxy - user` is read from its end, since a prefix can be anything.
    const words = unglue(line.slice(0, match?.index)).split(" ").slice(0, -2);
    let client = words.pop() ?? "";
    while (words.at(-1)?.endsWith(",") || ADDRESS.test(words.at(-1) ?? ""))
      client = words.pop() ?? "";
    // nginx's stock `main` format has the proxy in front, and X-Forwarded-For in quotes behind.
    if (ending.startsWith('"') && ADDRESS.test(ending)) client = ending;
    const { method, url } = readRequestLine(unquote(match?.[2]));
    return { method, url, address: firstAddress(client), host: HOST.exec(words.at(-1) ?? "")?.[0] };
  }

  return toEntry(format, when, match[5], match[3], readRequest);
}

export function readAlb(line: string): LogEntry | undefined {
  // Older logs, and those of Classic balancers, have only the time of the response.
  const [, answered = "", client, status, request, userAgent, stamp = answered] =
    ALB_LINE.exec(line) ?? [];
  const when = readTime(stamp);
  const { method, url } = readRequestLine(unquote(request));
  const readRequest = () => ({ method, url, address: firstAddress(client), host: hostIn(url) });
  return when && toEntry(ALB, when, userAgent, status, readRequest);
}

function toEntry(
  format: LogFormat,
  { time, isPrecise }: LogTime,
  quotedAgent: string | undefined,
  status: string | undefined,
  readRequest: LogEntry["readRequest"],
): LogEntry {
  const userAgent = present(unquote(quotedAgent));
  return { format, time, isPrecise, userAgent, status: Number(status) || undefined, readRequest };
}

/** `fly logs` leaves no space between its `[info]` and the line. */
export function unglue(line: string): string {
  return line.replace(/^[^"{]{1,100}? \[[a-z]+\](?=\S)/, "$& ");
}

/** Undoes Apache's `\"` and nginx's `\x22`. A byte outside ASCII becomes a URL's escape for it. */
function unquote(text = ""): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (sequence, hex: string | undefined) => {
    if (hex === undefined) return JSON.parse(`"${sequence}"`);
    return hex < "80" ? decodeURIComponent(`%${hex}`) : `%${hex}`;
  });
}
