import type { MaybePromise } from "../async.js";

/**
 * A function of the app's. TypeScript compares a method's parameters both ways, so it may take a
 * narrower request than the framework's, such as one with a `user`.
 */
export type RequestHook<R, T, More extends unknown[] = []> = {
  hook(request: R, ...more: More): T;
}["hook"];

/** How an adapter's own kind of request is read. Nothing is read until it is needed. */
export interface RequestReader<R> {
  method(request: R): string;
  /** The request target as the client sent it, before any mount or rewrite. */
  url(request: R): string;
  /** Takes a name in lower case. */
  header(request: R, name: string): string | undefined;
  /** The Host header, which HTTP/2 calls `:authority`. */
  hostHeader(request: R): string | undefined;
  /** The framework's idea of the host, where it may trust a forwarded one. */
  host?(request: R): string | undefined;
  /** The path that the handler is mounted under, if it is. */
  mount?(request: R): string | undefined;
  /** Missing where the framework does not know who is connected. */
  address?(request: R): string | undefined;
  /** Set where the framework's start-up has already printed the config's warnings. */
  readonly hasWarned?: boolean;
}

export interface Answer {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly text: string | undefined;
}

/**
 * How a shared cache may keep a response: apart for each host, or not at all. The other two are for
 * the file, whose own Cache-Control already says so.
 */
export type Caching = "by-host" | "never" | "private" | "public";

/** What an adapter is to do: send the answer or else pass the request on, amending the headers either way. */
export interface Outcome {
  readonly answer: Answer | undefined;
  /** X-Robots-Tag lines. */
  readonly tags: readonly string[];
  readonly caching?: Caching | undefined;
}

/**
 * `undefined` leaves the request alone.
 *
 * @param canTag False where the app has set the handler up in a way that leaves its pages untagged.
 */
export type Handler<R> = (request: R, canTag?: boolean) => MaybePromise<Outcome | undefined>;

const utf8 = new TextEncoder();

export function textAnswer(status: number, text: string, headers: Answer["headers"]): Answer {
  return {
    status,
    text,
    headers: {
      "Content-Type": "text/plain; charset=utf-8",
      "Content-Length": String(utf8.encode(text).length),
      "X-Content-Type-Options": "nosniff",
      ...headers,
    },
  };
}

/** An answer for this client alone, which a shared cache must never give to a person. */
export function uncachedAnswer(status: number, text: string, retryAfter?: number): Answer {
  const retry = retryAfter === undefined ? undefined : { "Retry-After": String(retryAfter) };
  return textAnswer(status, `${text}\n`, { "Cache-Control": "no-store", ...retry });
}
