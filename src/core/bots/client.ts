import { crawls } from "./bot.js";
import { type Bot, isCurated } from "./catalog.js";

/** A machine, as its User-Agent header describes it. */
export interface Client {
  readonly header: string;
  readonly name: string;
  /** The name in lower case. */
  readonly key: string;
  /** Every name, in lower case, by which a User-agent line can address it; the best first. */
  readonly keys: readonly string[];
  readonly bot: Bot | undefined;
  /** It is in the catalog, or calls itself a bot, a crawler or a spider. */
  readonly isBot: boolean;
}

/** Monitors, webhooks, previews and feed readers often call themselves bots too. */
const SERVICE_WORD =
  /uptime|monitor|health|status|hook|ping(?<!pping|scraping)|preview|unfurl|feed(?!back)|rss/i;

/** Crawlers are bound by `*`. Other machines are bound only by a group that names them. */
export function isCrawler({ header, bot, isBot }: Client): boolean {
  return isBot && (!bot || crawls(bot.category)) && (isCurated(bot) || !SERVICE_WORD.test(header));
}
