import { comparablePath, targetOf } from "../robotstxt/path.js";
import { show } from "../wording.js";

/** Nearly every URL: nothing to escape or decode, and no segment that starts with a dot. */
const PLAIN_URL = /^(?:https?:\/\/[\w.:-]+)?\/[\w/?&=+,:;@~-]*(?:(?<!\/)\.[\w/?&=+,:;@~-]*)*$/;

/**
 * The path and query that a path or a whole URL comes to, in the form of `comparablePath`. Crawlers
 * parse a URL before they judge it, and a server on the Fetch API sees it only once it is parsed.
 * So every answer starts from that reading, in which `/a/../%62{` is `/b%7B`.
 */
export function resolveTarget(url: string): string | undefined {
  if (PLAIN_URL.test(url)) {
    return url[0] === "/" ? url : url.slice(url.indexOf("/", "https://".length));
  }
  const target = targetOf(url);
  return target && comparablePath(new URL(`http://host${target}`).href.slice("http://host".length));
}

/** @throws {TypeError} for anything but a path or a whole URL. */
export function requireTarget(url: string): string {
  // RFC 3986 §6.2.3: an empty path is the root.
  const target = typeof url === "string" ? resolveTarget(url || "/") : undefined;
  if (target !== undefined) return target;
  throw new TypeError(
    `${show(url)} is not a URL. Give a path that starts with "/", or an absolute URL.`,
  );
}
