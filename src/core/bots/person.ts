import { findBot } from "./catalog.js";
import type { Product, Products } from "./products.js";

/** What browsers, phones, televisions and apps say about themselves. */
const BROWSER =
  /^Mozilla|ozilla ?\/|opera|webkit|gecko|msie|internet explorer|ucweb|\[fb|brows(?:e|er)\b|(?<![a-z-])android|iphone|ipad|\bios\b|cfnetwork|dalvik|midp|\bmobile\b|\bwap|hbbtv|playstation|mosaic|^(?:opr|lynx|e?links|w3m|dillo|netsurf|docomo|omniweb|konqueror)\b/i;
/** Apps and old phones put their own name where a bot would, and it can be any word at all. */
const APP = /; wv\)|mobile\/\w+(?!.*safari)|cfnetwork|dalvik|android\/|midp|electron\/|\[fb/i;
/** Names that every browser carries, and so name nobody. */
const BOILERPLATE =
  /^(?:mozilla|applewebkit|khtml|gecko|chrome|chromium|crios|safari|firefox|version|mobile|edge?|opr|opera|msie|trident|konqueror|linux|windows|android|u)$|browser?$/i;

/** CUBOT makes phones. */
const ENDS_IN_BOT_WORD = /(?:(?<!\bcu)bot|crawler|spider)(?:$|[-_])|-user$/i;

export function looksLikeBrowser(header: string): boolean {
  return BROWSER.test(header);
}

/**
 * The names in a browser-like header that only a machine would put there. Any other word may be a
 * phone, an app or a toolbar, whatever a robots.txt or the catalog says about it.
 */
export function machineProducts(header: string, { products, hasContact }: Products): Product[] {
  // Messages on an iPhone or a Mac previews links under both of these names.
  if (header.includes("Facebot Twitterbot")) return [];
  const named = products.filter(
    ({ words }) => !BOILERPLATE.test(words[0] ?? "") || words.length > 1,
  );
  const certain = named.filter(
    (product) =>
      (product.declared && !BOILERPLATE.test(product.words[0] ?? "")) ||
      product.words.some((word) => findBot(word.toLowerCase())?.isUnmistakable) ||
      (callsItselfBot(product) && (hasContact || !APP.test(header))),
  );
  if (certain.length > 0 || !hasContact) return certain;
  return named.filter(
    (product) => !isBoilerplate(product) && (!product.inComment || product.version),
  );
}

function isBoilerplate({ words }: Product): boolean {
  return words.every((word) => BOILERPLATE.test(word));
}

/** In a comment, a name without a version is a device: `Spider 8`, `M bot 60`. */
function callsItselfBot({ words, version, inComment }: Product): boolean {
  return (!inComment || version !== undefined) && ENDS_IN_BOT_WORD.test(words.at(-1) ?? "");
}
