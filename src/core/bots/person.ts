import { CURATED_BOTS, findBot, isUnmistakable } from "./catalog.js";
import { type Product, readProducts, wordsOf } from "./products.js";
import { botNamed } from "./siblings.js";
import {
  ADDRESS,
  APP,
  APPLE_MESSAGES,
  anyOf,
  BOILERPLATE,
  DESKTOP,
  DEVICE_BUILD,
  ENDS_IN_BOT_WORD,
  INTERNET_EXPLORER,
  MACHINE_WORD,
  ONLY_A_BOT_WORD,
  POSING,
} from "./vocabulary.js";

/** Made on first use, since an app without the guard reads no header. */
let machineSign: RegExp | undefined;

/** Without one, as nearly every browser's is, a header has no name that `machineProducts` would keep. */
export function hasMachineSign(text: string): boolean {
  machineSign ??= anyOf(MACHINE_WORD, POSING, ADDRESS, `\\b(?:${quietNames().join("|")})`);
  return machineSign.test(text);
}

/** No machine word gives away `Claude-Web` and its like, so they are looked for by name. */
function quietNames(): string[] {
  const quiet = CURATED_BOTS.filter((bot) => isUnmistakable(bot) && !MACHINE_WORD.test(bot.name));
  return quiet.map(({ name }) => name.toLowerCase().replaceAll(".", "\\."));
}

/**
 * The names in a browser-like header that only a machine would put there. Any other word may be a
 * phone, an app or a toolbar, whatever a robots.txt or the catalog says about it.
 */
export function machineProducts(header: string): Product[] {
  if (APPLE_MESSAGES.test(header)) return [];
  const named = readProducts(header).filter(
    ({ name }) => name.includes(" ") || !BOILERPLATE.test(name),
  );
  const certain = named.filter((product) => isMachine(product, header));
  if (certain.length > 0 || !ADDRESS.test(header)) return certain;
  return named.filter(
    ({ name, inComment, version, hasContact }) =>
      !isBoilerplate(wordsOf(name)) && (!inComment || version || hasContact),
  );
}

function isBoilerplate(words: string[]): boolean {
  return words.at(-1) === DEVICE_BUILD || words.every((word) => BOILERPLATE.test(word));
}

function isMachine(product: Product, header: string): boolean {
  const { name, declared, inComment } = product;
  if (declared && !BOILERPLATE.test(wordsOf(name)[0] ?? "")) return true;
  // A name that an app could have too, such as `Daum`, counts once the client admits to posing.
  if (!inComment && POSING.test(header) && findBot(name.toLowerCase())) return true;
  if (!hasMachineSign(name)) return false;
  return (
    isUnmistakable(findBot(name.toLowerCase())) ||
    wordsOf(name).some((word) => isUnmistakable(botNamed(word))) ||
    callsItselfBot(product, header)
  );
}

function callsItselfBot({ name, version, inComment }: Product, header: string): boolean {
  const last = wordsOf(name).at(-1) ?? "";
  const hasContact = ADDRESS.test(header);
  if (!ENDS_IN_BOT_WORD.test(last) || (!hasContact && APP.test(header))) return false;
  if (!inComment || version !== undefined) return true;
  // Here a phone gives its model, such as `Spider 8`, but it never gives a contact address.
  const isNoPhone = hasContact || DESKTOP.test(header);
  return isNoPhone && !INTERNET_EXPLORER.test(header) && !ONLY_A_BOT_WORD.test(last);
}
