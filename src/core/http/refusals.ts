import type { Client } from "../bots/bot.js";
import { ensure } from "../collections.js";
import { type Rule, ruleText } from "../robotstxt/document.js";
import { ROBOTS_PATH } from "../robotstxt/path.js";
import type { Ruling } from "../site/decision.js";
import { printable } from "../wording.js";
import { type Answer, uncachedAnswer } from "./exchange.js";
import type { Decision } from "./guard-options.js";

export interface Refusal {
  readonly result: Exclude<Decision["result"], "allowed">;
  readonly answer: Answer;
}

const byRule = new WeakMap<Rule, Refusal>();

/** The status is 403, since a 429 or a 503 would slow a search engine's crawl of the whole host. */
export function disallowed(rule: Rule): Refusal {
  return ensure(byRule, rule, () => {
    const text = `Forbidden by ${ROBOTS_PATH}, line ${rule.line}: "${ruleText(rule)}".`;
    return { result: "disallowed", answer: uncachedAnswer(403, printable(text)) };
  });
}

export function impostor({ name }: Client): Refusal {
  const text = `Forbidden: this request claims to be ${name}, but does not come from its operator's network.`;
  return { result: "impostor", answer: uncachedAnswer(403, text) };
}

export function tooFast({ crawlDelay }: Ruling, secondsLeft: number): Refusal {
  const text = `Too many requests: ${ROBOTS_PATH} asks for "Crawl-delay: ${crawlDelay}".`;
  return { result: "too-fast", answer: uncachedAnswer(429, text, Math.ceil(secondsLeft)) };
}
