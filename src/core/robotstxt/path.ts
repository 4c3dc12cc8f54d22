export const ROBOTS_PATH = "/robots.txt";

const SCHEME_AND_AUTHORITY = /^[a-z][a-z\d+.-]*:\/\/[^/?#]*/i;
const NEEDS_NORMALIZING = /[^!-$&-~]/;
const ESCAPE = /%[\da-f]{2}/gi;
const UNRESERVED = /[\w.~-]/;
const utf8 = new TextEncoder();

export function isRobotsPath(path: string): boolean {
  return path[1] === "r" && (path === ROBOTS_PATH || path.startsWith("/robots.txt?"));
}

/** The path and query of a path or an absolute URL; `undefined` for anything else. */
export function targetOf(url: string): string | undefined {
  const fragment = url.indexOf("#");
  const target = fragment < 0 ? url : url.slice(0, fragment);
  if (target.startsWith("/")) return target;
  const origin = SCHEME_AND_AUTHORITY.exec(target)?.[0];
  if (origin === undefined) return undefined;
  const rest = target.slice(origin.length);
  return rest.startsWith("/") ? rest : `/${rest}`;
}

/** Percent-encodes spaces, controls and non-ASCII exactly once, with upper-case hex. */
export function encodePath(path: string): string {
  if (!NEEDS_NORMALIZING.test(path)) return path;
  return path.replace(ESCAPE, (hex) => hex.toUpperCase()).replace(/[^!-~]+/g, percentEncode);
}

/** RFC 9309 §2.2.2: an escaped unreserved character equals the character. Other escapes stay. */
export function normalizePath(path: string): string {
  if (!NEEDS_NORMALIZING.test(path)) return path;
  return encodePath(path).replace(ESCAPE, (hex) => {
    const character = String.fromCharCode(Number.parseInt(hex.slice(1), 16));
    return UNRESERVED.test(character) ? character : hex;
  });
}

/** RFC 9309 §2.2.3: `%2A` and `%24` stand for a literal `*` and `$`. Takes normalized text. */
export function decodeSpecials(path: string): string {
  return path.includes("%2") ? path.replaceAll("%2A", "*").replaceAll("%24", "$") : path;
}

/** A path in the form that patterns are compared with. */
export function comparablePath(path: string): string {
  return NEEDS_NORMALIZING.test(path) ? decodeSpecials(normalizePath(path)) : path;
}

export function percentEncode(text: string): string {
  let encoded = "";
  for (const byte of utf8.encode(text)) {
    encoded += `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  }
  return encoded;
}
