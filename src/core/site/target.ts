import { comparablePath, targetOf } from "../robotstxt/path.js";

/** Nearly every target: nothing to decode, and no segment that starts with a dot. */
const PLAIN_TARGET = /^\/[&-\-/-~]*(?:(?<!\/)\.[&-\-/-~]*)*$/;
const DOT_SEGMENT = /\/\.\.?(?:\/|$)/;

/** The path and query that a request target comes to, in the form of `comparablePath`. */
export function resolveTarget(url: string): string | undefined {
  if (PLAIN_TARGET.test(url)) return url;
  const written = targetOf(url);
  if (written === undefined) return undefined;
  const target = comparablePath(written);
  if (!target.includes("/.")) return target;
  const [path = ""] = target.split("?", 1);
  return DOT_SEGMENT.test(path)
    ? new URL(`http://host${path}`).pathname + target.slice(path.length)
    : target;
}
