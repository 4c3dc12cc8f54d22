import { BOT_CATEGORIES, type BotCategory, type BotFacts } from "./bot.js";
import { CURATED } from "./curated.js";
import { LISTED } from "./listed.js";
import { RECOGNIZED, SELF_HOSTED } from "./recognized.js";
import { EVERYDAY_NAME, MACHINE_WORD, ONLY_A_MACHINE_WORD } from "./vocabulary.js";

export interface Bot extends BotFacts {
  /** Only a curated bot has an operator and a link to its documentation. */
  readonly operator?: string;
  readonly docs?: string;
  /** Its facts come from a public list, and not from its operator's own page. */
  readonly isListed?: true;
}

export type BotName = (typeof CURATED | typeof LISTED)[number]["bots"][number]["name"];

/** Any name will do; curated ones complete in the editor. */
export type UserAgent = BotName | "*" | (string & Record<never, never>);

export const CURATED_BOTS: readonly Bot[] = [...CURATED, ...LISTED].flatMap(({ bots, ...source }) =>
  bots.map((facts) => ({ ...source, ...facts })),
);

const catalog = new Map<string, Bot>();
for (const category of BOT_CATEGORIES) {
  for (const name of RECOGNIZED[category]) {
    const bot: Bot = { name, category };
    catalog.set(name.toLowerCase(), SELF_HOSTED.has(name) ? { ...bot, isSelfHosted: true } : bot);
  }
}
for (const bot of CURATED_BOTS) for (const key of keysOf(bot)) catalog.set(key, bot);

/** A bot's spellings in lower case. An alias comes first, since only an owner writes it, never a preset. */
export function keysOf({ name, alias }: Pick<Bot, "name" | "alias">): string[] {
  return (alias ? [alias, name] : [name]).map((each) => each.toLowerCase());
}

/** Looks a bot up by its exact name in lower case. */
export function findBot(key: string): Bot | undefined {
  return catalog.get(key);
}

export function isCurated(bot: Bot | undefined): bot is Required<Pick<Bot, "operator">> & Bot {
  return bot?.operator !== undefined;
}

/** Whether no phone or app would have this name. `Bytespider` is such a name, and `Yeti` is not. */
export function isUnmistakable(bot: Bot | undefined): bot is Bot {
  if (!bot || EVERYDAY_NAME.test(bot.name)) return false;
  return isCurated(bot) || (MACHINE_WORD.test(bot.name) && !ONLY_A_MACHINE_WORD.test(bot.name));
}

/** The names that `bots: category` stands for. */
export function presetNames(category: BotCategory): string[] {
  return CURATED_BOTS.filter((bot) => bot.category === category).map((bot) => bot.name);
}
