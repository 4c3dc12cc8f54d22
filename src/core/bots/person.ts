import { CURATED_BOTS, findBot, isUnmistakable } from "./catalog.js";
import { type Product, readProducts } from "./products.js";
import { botNamed } from "./siblings.js";
import {
  ADDRESS,
  APP,
  APPLE_MESSAGES,
  anyOf,
  BOILERPLATE,
  BROWSER,
  DESKTOP,
  DEVICE_BUILD,
  ENDS_IN_BOT_WORD,
  INTERNET_EXPLORER,
  MACHINE_WORD,
  ONLY_A_BOT_WORD,
  POSING,
} from "./vocabulary.js";

/** No machine word gives away `Claude-Web` and its like, so they are looked for by name. */
const QUIET_NAMES = CURATED_BOTS.filter(
  (bot) => isUnmistakable(bot) && !MACHINE_WORD.test(bot.name),
)
  .map(({ name }) => name.toLowerCase().replaceAll(".", "\\."))
  .join("|");

/** A header with none of these has no name that `machineProducts` would keep. */
const MACHINE_SIGN = anyOf(MACHINE_WORD, POSING, ADDRESS, `\\b(?:${QUIET_NAMES})`);

/** Whether a header is a browser's at a glance, as nearly all are. */
export function isPlainBrowser(header: string): boolean {
  return BROWSER.test(header) && !MACHINE_SIGN.test(header);
}

/**
 * The names in a browser-like header that only a machine would put there. Any other word may be a
 * phone, an app or a toolbar, whatever a robots.txt or the catalog says about it.
 */
export function machineProducts(header: string): Product[] {
  if (APPLE_MESSAGES.test(header)) return [];
  const hasContact = ADDRESS.test(header);
  const mayBeApp = !hasContact && APP.test(header);
  const named = readProducts(header).filter(
    ({ words }) => !BOILERPLATE.test(words[0] ?? "") || words.length > 1,
  );
  const certain = named.filter(
    (product) =>
      (product.declared && !BOILERPLATE.test(product.words[0] ?? "")) ||
      isKnownBot(product, header) ||
      (!mayBeApp && callsItselfBot(product, header)),
  );
  if (certain.length > 0 || !hasContact) return certain;
  return named.filter(
    (product) =>
      !isBoilerplate(product) && (!product.inComment || product.version || product.hasContact),
  );
}

function isBoilerplate({ words }: Product): boolean {
  return DEVICE_BUILD.test(words.at(-1) ?? "") || words.every((word) => BOILERPLATE.test(word));
}

/** A name that an app could have too, such as `Daum`, counts once the client admits to posing. */
function isKnownBot({ words, inComment }: Product, header: string): boolean {
  const bot = findBot(words.join(" ").toLowerCase());
  if (bot && !inComment && POSING.test(header)) return true;
  return isUnmistakable(bot) || words.some((word) => isUnmistakable(botNamed(word)));
}

function callsItselfBot({ words, version, inComment }: Product, header: string): boolean {
  const last = words.at(-1) ?? "";
  if (!ENDS_IN_BOT_WORD.test(last)) return false;
  if (!inComment || version !== undefined) return true;
  // Here a phone gives its model, such as `Spider 8`, but it never gives a contact address.
  const isNoPhone = DESKTOP.test(header) || ADDRESS.test(header);
  return isNoPhone && !INTERNET_EXPLORER.test(header) && !ONLY_A_BOT_WORD.test(last);
}
