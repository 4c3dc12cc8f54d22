import { findBot, isCurated } from "../bots/catalog.js";
import { type Client, isCrawler } from "../bots/client.js";
import { WILDCARD } from "../robotstxt/agent.js";
import type { Section } from "../robotstxt/agent-index.js";
import type { Rule } from "../robotstxt/document.js";
import { type Policy, type Verdict, verdictOf } from "../robotstxt/policy.js";
import { isRead } from "./exchange.js";

/** What a policy says of a machine's request, or `undefined` if it does not bind that machine. */
export function judge(
  policy: Policy,
  client: Client,
  method: string,
  target: string,
): Verdict | undefined {
  const key = policy.keyOfClient(client);
  const section = policy.index.follow(key);
  return binds(section, client, method) ? verdictOf(key, section, target) : undefined;
}

/** The Disallow rule of `judge`'s verdict, found with less work: most requests break none. */
export function brokenRule(
  policy: Policy,
  client: Client,
  method: string,
  target: string,
): Rule | undefined {
  const section = policy.index.follow(policy.keyOfClient(client));
  const rule = section?.ruleSet.matchComparable(target);
  return rule?.type === "disallow" && binds(section, client, method) ? rule : undefined;
}

function binds(section: Section | undefined, client: Client, method: string): boolean {
  // Slack sends its webhooks under the name of its link previews, which never post.
  if (!isRead(method) && client.bot?.category === "social-preview") return false;
  if (section?.explicit && section.key !== WILDCARD) return true;
  // An unfamiliar "bot" that posts is far more likely a webhook than a crawler.
  return (isRead(method) || isCurated(client.bot)) && isCrawler(client);
}

/** The seconds that the guard holds a client to, if it paces it at all. */
export function enforcedDelay({ bot }: Client, verdict: Verdict | undefined): number | undefined {
  if (!verdict?.crawlDelay) return undefined;
  if (!bot?.ignoresCrawlDelay || verdict.via === "name") return verdict.crawlDelay;
  // A 429 slows Google's crawl of the whole host, so the owner must have asked for it by name.
  // `Yandex` names YandexBot, but `Googlebot` does not name Applebot.
  const namedOperator = findBot(verdict.group?.toLowerCase() ?? "")?.operator ?? verdict.group;
  return verdict.via === "fallback" && namedOperator?.toLowerCase() === bot.operator?.toLowerCase()
    ? verdict.crawlDelay
    : undefined;
}
