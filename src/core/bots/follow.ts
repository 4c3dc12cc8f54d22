import { WILDCARD } from "../robotstxt/agent.js";
import { type Bot, CURATED_BOTS, findBot } from "./catalog.js";
import { botNamed } from "./siblings.js";

function readFallbacks(bot: Bot | undefined): string[] {
  const named = bot?.follows?.map((name) => name.toLowerCase()) ?? [];
  return bot?.ignoresWildcard ? named : [...named, WILDCARD];
}

const FALLBACKS = new Map(CURATED_BOTS.map((bot) => [bot.name.toLowerCase(), readFallbacks(bot)]));

/** The keys that a bot looks for in turn when no group has its own: its operator's, and then `*`. */
export function fallbacksOf(key: string): readonly string[] {
  return FALLBACKS.get(key) ?? readFallbacks(botNamed(key));
}

/** What a bot follows, of some things that are filed by agent key: its own, or its first fallback's. */
export function followedBy<T>(key: string, byKey: ReadonlyMap<string, T>): T | undefined {
  let followed = byKey.get(key);
  for (const fallback of fallbacksOf(key)) followed ??= byKey.get(fallback);
  return followed;
}

/** The keys by which an owner can mean this bot: its own, and its family's. */
export function withFamily(key: string): string[] {
  return [key, ...familyOf(key)];
}

/** The fallbacks that name a bot's own family: `Yandex` for YandexBot, but not `Googlebot` for Applebot. */
export function familyOf(key: string): string[] {
  const operator = botNamed(key)?.operator?.toLowerCase();
  return fallbacksOf(key).filter(
    (other) => (findBot(other)?.operator?.toLowerCase() ?? other) === operator,
  );
}
