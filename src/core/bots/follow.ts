import { WILDCARD } from "../robotstxt/agent.js";
import type { Bot } from "./catalog.js";
import { findCurated } from "./catalog.js";
import { findSibling } from "./siblings.js";

const factsOf = (key: string): Bot | undefined => findCurated(key) ?? findSibling(key);

const ONLY_WILDCARD = [WILDCARD];

/** The keys that a bot looks for in turn when no group has its own: its operator's, and then `*`. */
export function fallbacksOf(key: string): readonly string[] {
  const bot = factsOf(key);
  const last = bot?.ignoresWildcard ? [] : ONLY_WILDCARD;
  return bot?.follows ? [...bot.follows.map((name) => name.toLowerCase()), ...last] : last;
}

/** What a bot follows, of some things that are filed by agent key: its own, or its first fallback's. */
export function followedBy<T>(key: string, byKey: ReadonlyMap<string, T>): T | undefined {
  let followed = byKey.get(key);
  if (followed) return followed;
  for (const fallback of fallbacksOf(key)) followed ??= byKey.get(fallback);
  return followed;
}

/** The keys by which an owner can mean this bot: its own, and its family's. */
export function withFamily(key: string): string[] {
  return [key, ...familyOf(key)];
}

/** The fallbacks that name a bot's own family: `Yandex` for YandexBot, but not `Googlebot` for Applebot. */
export function familyOf(key: string): string[] {
  const operator = factsOf(key)?.operator?.toLowerCase();
  return fallbacksOf(key).filter(
    (other) => (findCurated(other)?.operator?.toLowerCase() ?? other) === operator,
  );
}
