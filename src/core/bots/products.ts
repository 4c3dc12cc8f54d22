import { ADDRESS, anyOf } from "./vocabulary.js";

/** A name in a User-Agent header (RFC 9110 §10.1.5), as loosely as clients really write it. */
export interface Product {
  /** The words of the name, such as `Sogou`, `web` and `spider`. */
  readonly words: string[];
  /** What follows the slash, if there is one. */
  version: string | undefined;
  /** It is inside brackets, where browsers describe the device. */
  readonly inComment: boolean;
  /** It comes directly after `compatible`, where a client that poses as Mozilla gives its real name. */
  readonly declared: boolean;
  /** A web or mail address in brackets follows it, which no phone or computer gives. */
  hasContact: boolean;
}

/** Some clients put their whole header in quotes, so no word starts with one. */
const TOKEN = /[^\s;,()[\]+"'][^\s;,()[\]+"]*|[;,()[\]]/g;
/** The kinds of token that are no part of a name. Which group matched tells the kind. */
const NOT_A_NAME = anyOf(
  /^(?:(like|with|following|as|on)|(compatible)|v?\d+(?:[._-][^/]*|[a-z]?)|[;,-]|[/#*:].*)$/,
  ADDRESS,
);

/** Some clients join the version to the name, as in `larbin_2.6.2`. No User-agent line can hold the rest. */
const AFTER_A_NAME = /_v?\d+\.[\d.]+_?$|:*(?:$|[/#*].*)/;

/** Splits a header into names, leaving out addresses, versions, and mentions ("like Googlebot"). */
export function readProducts(header: string): Product[] {
  const products: Product[] = [];
  let open: Product | undefined;
  let depth = 0;
  let declared = false;
  let mentioned = false;
  for (const token of header.match(TOKEN) ?? []) {
    const nesting = token === "(" || token === "[" ? 1 : token === ")" || token === "]" ? -1 : 0;
    if (nesting !== 0) {
      depth = Math.max(0, depth + nesting);
      open = undefined;
      declared = mentioned = false;
      continue;
    }
    const other = NOT_A_NAME.exec(token);
    if (other || mentioned) {
      mentioned = other?.[1] !== undefined;
      declared ||= other?.[2] !== undefined;
      const last = products.at(-1);
      if (last && depth > 0 && ADDRESS.test(token)) last.hasContact = true;
      open = undefined;
      continue;
    }
    if (!open) {
      open = { words: [], version: undefined, inComment: depth > 0, declared, hasContact: false };
      products.push(open);
      declared = false;
    }
    const slash = token.indexOf("/");
    open.words.push(token.replace(AFTER_A_NAME, ""));
    if (slash >= 0) {
      open.version = token.slice(slash + 1);
      open = undefined;
    }
  }
  return products;
}
