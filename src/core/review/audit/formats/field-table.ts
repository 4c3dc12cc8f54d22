import type { LogFormat } from "./entry.js";
import { TRAEFIK } from "./text-lines.js";

/** A JSON object, or a W3C line under the names of its columns. */
export type Fields = Readonly<Record<string, unknown>>;

/**
 * Where a format keeps each fact. A place is a path such as `req.url`, or several with spaces
 * between them, of which the first with a value counts.
 */
export interface FieldFormat extends LogFormat {
  readonly matches: (fields: Fields) => boolean;
  /** Whether the platform made the request itself, so that no client sent it. */
  readonly isInternal?: (fields: Fields, status: number | undefined) => boolean;
  readonly time?: string;
  /** For a format whose `time` is only the time of day. */
  readonly date?: string;
  /** For a format that logs when the response ends: how long it took, and the unit in ms. */
  readonly elapsed?: { readonly place: string; readonly unit: number };
  readonly method?: string;
  /** A path, an absolute URL or a whole request line. A row with none gives only a status. */
  readonly url?: string;
  /** For a format whose `url` may lack it. */
  readonly query?: string;
  readonly host?: string;
  readonly address?: string;
  readonly userAgent?: string;
  readonly headers?: string;
  readonly status?: string;
  readonly bot?: string;
  /** Together they tell one request from another. */
  readonly id?: readonly string[];
  readonly decodeUrl?: (url: string) => string;
  readonly decodeUserAgent?: (userAgent: string) => string;
}

const PINO_REQUEST = {
  time: "time timestamp @timestamp",
  method: "req.method",
  url: "req.url",
  host: "req.headers.host req.headers.:authority req.host req.hostname",
  address: "req.headers.x-forwarded-for req.remoteAddress req.ip",
  userAgent: "req.headers.user-agent req.userAgent req.user-agent req.user_agent req.ua",
  headers: "req.headers",
};

/** Each process numbers its requests from 1. */
const FASTIFY_ID = ["reqId", "pid", "hostname"];

const W3C = {
  date: "date date-local",
  time: "time time-local",
  method: "cs-method",
  url: "cs-uri-stem cs-uri",
  query: "cs-uri-query",
  host: "x-host-header cs-host cs(host)",
  address: "c-ip",
  userAgent: "cs(user-agent) cs(User-Agent)",
  status: "sc-status",
  // CloudFront writes a space as %20, or as %2520 in older files, and IIS as a plus.
  decodeUserAgent: (text: string) => text.replace(/%(25)?20/.test(text) ? /%(25)?20/g : /\+/g, " "),
};

/** The first row that matches reads the fields. */
export const FIELD_FORMATS: readonly FieldFormat[] = [
  {
    name: "pino-http",
    advice: "Keep the user-agent header in what the req serializer returns.",
    // The app's own lines repeat `req`, and Fastify's errors have `res` and `reqId` too.
    matches: (fields) =>
      "req" in fields && "res" in fields && ("responseTime" in fields || !("reqId" in fields)),
    ...PINO_REQUEST,
    elapsed: { place: "responseTime", unit: 1 },
    status: "res.statusCode",
  },
  {
    name: "Fastify",
    advice: 'Give the logger a req serializer that adds userAgent: request.headers["user-agent"].',
    matches: ({ msg, message }) => (msg ?? message) === "incoming request",
    ...PINO_REQUEST,
    id: FASTIFY_ID,
  },
  {
    name: "Fastify",
    matches: (fields) => "res" in fields && "responseTime" in fields,
    status: "res.statusCode",
    id: FASTIFY_ID,
  },
  {
    name: "Caddy",
    advice: "Check that no log filter deletes request>headers.",
    // Its error and debug lines have the request too, and its console format has no `msg`.
    matches: (fields) =>
      typeof fields.request === "object" && (fields.msg === "handled request" || "size" in fields),
    time: "ts",
    elapsed: { place: "duration", unit: 1000 },
    method: "request.method",
    url: "request.uri",
    host: "request.host",
    address: "request.client_ip request.remote_ip request.remote_addr",
    userAgent: "request.headers.User-Agent",
    headers: "request.headers",
    status: "status",
  },
  {
    ...TRAEFIK,
    matches: (fields) => "RequestPath" in fields,
    time: "StartUTC StartLocal time",
    method: "RequestMethod",
    url: "RequestPath",
    host: "RequestHost",
    address: "ClientHost",
    userAgent: "request_User-Agent",
    status: "DownstreamStatus",
  },
  {
    name: "Vercel",
    matches: (fields) => typeof fields.proxy === "object",
    repeatsRequests: true,
    // This is the status of a page that it rebuilt in the background.
    isInternal: (_, status) => status === -1,
    time: "proxy.timestamp timestamp",
    method: "proxy.method",
    url: "proxy.path",
    host: "proxy.host",
    address: "proxy.clientIp",
    userAgent: "proxy.userAgent",
    status: "proxy.statusCode",
    id: ["requestId"],
  },
  {
    name: "Cloudflare Logpush",
    advice: "Add the field ClientRequestUserAgent to the Logpush job.",
    matches: (fields) => "ClientRequestURI" in fields || "ClientRequestPath" in fields,
    isInternal: ({ WorkerSubrequest, ClientRequestSource }) =>
      WorkerSubrequest === true || (ClientRequestSource || "eyeball") !== "eyeball",
    time: "EdgeStartTimestamp EdgeEndTimestamp",
    method: "ClientRequestMethod",
    url: "ClientRequestURI ClientRequestPath",
    host: "ClientRequestHost",
    address: "ClientIP",
    userAgent: "ClientRequestUserAgent",
    status: "EdgeResponseStatus",
  },
  {
    name: "Google Cloud",
    matches: (fields) => "httpRequest" in fields,
    time: "timestamp time",
    method: "httpRequest.requestMethod",
    url: "httpRequest.requestUrl",
    address: "httpRequest.remoteIp",
    userAgent: "httpRequest.userAgent",
    status: "httpRequest.status",
  },
  {
    name: "CloudFront",
    advice: "Select the field cs(User-Agent) in the distribution's logging settings.",
    matches: (fields) => "x-edge-location" in fields || "x-host-header" in fields,
    ...W3C,
    // It escapes these, and the percent sign of every escape that the client sent.
    decodeUrl: (url) => url.replace(/%(?:2[257]|3[CE]|5[B-E]|60|7[B-E])/g, decodeURIComponent),
  },
  {
    name: "W3C",
    advice: "Select the field cs(User-Agent) in the server's logging settings.",
    matches: (fields) => "cs-uri-stem" in fields || "cs-uri" in fields,
    ...W3C,
  },
  {
    name: "onDecision",
    lacksPeople: true,
    matches: (fields) => "userAgent" in fields && "path" in fields && !("status" in fields),
    time: "time",
    method: "method",
    url: "path",
    host: "host",
    address: "address",
    userAgent: "userAgent",
    bot: "bot",
  },
  {
    name: "nginx JSON",
    advice: 'Add "http_user_agent":"$http_user_agent" to the log_format.',
    // Owners name these fields themselves, so this row is last and takes the usual names.
    matches: (fields) =>
      ["http_user_agent", "user_agent", "userAgent", "agent", "ua", "remote_addr"].some(
        (name) => name in fields,
      ),
    time: "msec time_iso8601 time_local time timestamp @timestamp ts date",
    elapsed: { place: "request_time", unit: 1000 },
    method: "request_method method",
    url: "request_uri request uri url path",
    query: "args query_string request_query query",
    host: "http_host vhost host server_name",
    address: "http_x_forwarded_for x_forwarded_for remote_addr remote_ip client_ip ip address",
    userAgent: "http_user_agent user_agent userAgent agent ua",
    status: "status response",
  },
];
