/** The words by which machines describe themselves. */

const MACHINE_WORDS = "bot|crawl|spider|fetch|preview|monitor|scan|archiv|audit|agent|-user|google";
const MACHINE_WORD = new RegExp(MACHINE_WORDS, "i");
const ONLY_A_MACHINE_WORD = new RegExp(`^(?:${MACHINE_WORDS})(?:n?e?r|e)?$`, "i");
/** Internet Explorer is the one common browser that says "compatible". */
const MACHINE_SIGN = new RegExp(`${MACHINE_WORDS}|compatible(?!; MSIE )|://|www\\.|@`, "i");
/** CUBOT makes phones. */
const BOT_WORD = /(?<!\b[Cc][Uu])(?:[Bb]ot|BOT)s?(?![a-z])|[Cc]rawl|CRAWL|[Ss]pider|SPIDER/;
const ONLY_A_BOT_WORD = /^(?:(?:ro)?bots?|crawler|spider)$/i;

/** `Bytespider` and `ChatGPT-User`, but neither `Yeti` nor `Spider`. */
export function isMachineName(name: string): boolean {
  return MACHINE_WORD.test(name) && !ONLY_A_MACHINE_WORD.test(name);
}

/** Where a header first hints at a machine, or -1. Without a hint, `machineProducts` finds none. */
export function firstMachineSign(header: string): number {
  return header.search(MACHINE_SIGN);
}

export function hasBotWord(name: string): boolean {
  return BOT_WORD.test(name);
}

export function isOnlyBotWord(word: string): boolean {
  return ONLY_A_BOT_WORD.test(word);
}

/** `NewcomerBot`, but not `Bot`. */
export function isOwnBotName(word: string): boolean {
  return hasBotWord(word) && !isOnlyBotWord(word);
}
