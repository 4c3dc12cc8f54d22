import { type LookupAddress, lookup } from "node:dns";
import { once } from "node:events";
import { get as httpGet, type IncomingMessage } from "node:http";
import { get as httpsGet } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { isPublicAddress } from "../core/http/client-address.js";
import { show } from "../core/wording.js";
import { readAtMost } from "../node/read-stream.js";

/**
 * How the commands fetch. `fetch` would join a header's lines, pass a gzip that is cut short, and
 * hide the address that a name leads to.
 */

export interface Fetched {
  /** Where the redirects ended. */
  readonly url: URL;
  readonly status: number;
  /** Each header's lines, by its name in lower case. */
  readonly headers: IncomingMessage["headersDistinct"];
  /** As it was sent, and so perhaps gzipped. Read it to its end, or destroy it. */
  readonly body: IncomingMessage;
  /** Where the response points, if it is a redirect that was not followed. */
  readonly location: URL | undefined;
  /** Whether a public address answered. What such a response names is fetched with `publicOnly`. */
  readonly isPublic: boolean;
}

export interface FetchOptions {
  /** Milliseconds for the redirects and the body together. */
  readonly deadline: number;
  /** Set where a public site chose the URL, so that it cannot send us into a private network. */
  readonly publicOnly?: boolean | undefined;
  /** By default, every redirect is followed. */
  readonly follows?: (location: URL) => boolean;
}

/** RFC 9309 §2.3.1.2 */
export const MOST_REDIRECTS = 5;
const HEADERS = { "User-Agent": "robotsmith", Accept: "*/*", "Accept-Encoding": "gzip" };

export async function fetchUrl(start: URL, options: FetchOptions): Promise<Fetched> {
  const signal = AbortSignal.timeout(options.deadline);
  let fetched = await fetchOnce(start, options.publicOnly, signal);
  for (let redirects = 0; redirects < MOST_REDIRECTS; redirects++) {
    const { location, body, isPublic } = fetched;
    if (!location || options.follows?.(location) === false) break;
    body.destroy();
    fetched = await fetchOnce(location, isPublic, signal);
  }
  return fetched;
}

/** A body's bytes, unzipped. It throws past the limit, and if they are cut short. */
export async function readBody({ body, headers }: Fetched, limit: number): Promise<Uint8Array> {
  const encoding = headers["content-encoding"]?.[0]?.toLowerCase() ?? "identity";
  if (encoding !== "identity" && encoding !== "gzip")
    throw new Error(`it comes as ${show(encoding)}`);
  // A failure anywhere in the pipeline reaches its reader, so the callback has nothing to do.
  const plain = encoding === "gzip" ? pipeline(body, createGunzip(), () => {}) : body;
  const bytes = await readAtMost(plain, limit);
  if (!bytes) throw new Error(`it is over the limit of ${limit / 2 ** 20} MiB`);
  return bytes;
}

async function fetchOnce(
  url: URL,
  publicOnly: boolean | undefined,
  signal: AbortSignal,
): Promise<Fetched> {
  if (!/^https?:$/.test(url.protocol)) throw new Error(`${show(url.href)} is no web address`);
  const literal = url.hostname.replace(/^\[|\]$/g, "");
  if (publicOnly && isIP(literal) && !isPublicAddress(literal)) throw intoPrivate(url.hostname);
  const request = (url.protocol === "https:" ? httpsGet : httpGet)(url, {
    headers: HEADERS,
    // A connection that is kept open would skip the look-up.
    agent: false,
    // A Content-Security-Policy alone can pass Node's default of 16 KiB.
    maxHeaderSize: 256 * 1024,
    ...(publicOnly && { lookup: lookUpPublic }),
  });
  let body: IncomingMessage | undefined;
  // Node tells the request of a failure halfway through the body too, and throws if nobody listens.
  request.on("error", (failure) => body?.destroy(failure));
  signal.onabort = () => (body ?? request).destroy(new Error("it took too long"));
  [body] = (await once(request, "response")) as [IncomingMessage];
  const { statusCode: status = 0, headersDistinct: headers, socket } = body;
  const target = status >= 300 && status < 400 && headers.location?.[0];
  // Node reads a header's bytes as Latin-1, and servers send a raw path as UTF-8.
  const location = target ? new URL(Buffer.from(target, "latin1").toString(), url) : undefined;
  const isPublic = isPublicAddress(socket.remoteAddress ?? "");
  return { url, status, headers, body, location, isPublic };
}

const lookUpPublic: LookupFunction = (hostname, options, done) =>
  lookup(hostname, options, (failure, found: string | LookupAddress[], family) => {
    if (failure) return done(failure, "");
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    done(addresses.every(isPublicAddress) ? null : intoPrivate(hostname), found, family);
  });

function intoPrivate(host: string): Error {
  return new Error(`a public site points to ${show(host)}, which is private`);
}
