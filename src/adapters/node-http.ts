import type { IncomingMessage, ServerResponse } from "node:http";
import onHeaders from "on-headers";
import type { Peer } from "../core/http/exchange.js";
import { mergeTags, TAG_HEADER } from "../core/http/tag-header.js";

/** What Express and Koa have in common: Node's own request and response. */

/** Headers besides X-Forwarded-For in which proxies and CDNs name the client. */
const CLIENT_HEADERS = [
  "forwarded",
  "x-real-ip",
  "cf-connecting-ip",
  "true-client-ip",
  "fastly-client-ip",
  "cloudfront-viewer-address",
];

export function readHeader(
  { headers }: Pick<IncomingMessage, "headers">,
  name: string,
): string | undefined {
  const value = headers[name];
  return typeof value === "string" ? value : value?.join();
}

/** @param forwarded The addresses that the framework took from X-Forwarded-For, as it was told to. */
export function readPeer(
  request: Pick<IncomingMessage, "headers">,
  address: string | undefined,
  forwarded: readonly string[],
): Peer {
  const plain = address?.replace(/^::ffff:/, "") ?? "";
  const namesAnother = (name: string): boolean =>
    readHeader(request, name)
      ?.split(/[\s,;="[\]]/)
      .every((word) => word !== plain && word.replace(/:\d+$/, "") !== plain) === true;
  const isUntrusted = forwarded.length === 0 && request.headers["x-forwarded-for"] !== undefined;
  return { address: plain || undefined, proxied: isUntrusted || CLIENT_HEADERS.some(namesAnother) };
}

/** Waits for the last moment, since the app may set the header, and Koa clears headers on an error. */
export function addTags(response: ServerResponse, tags: readonly string[]): void {
  if (tags.length === 0) return;
  onHeaders(response, () => {
    const own = [response.getHeader(TAG_HEADER) ?? []].flat().map(String);
    response.setHeader(TAG_HEADER, mergeTags([...own, ...tags]));
  });
}
