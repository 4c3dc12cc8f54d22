import type { UserAgent } from "../bots/catalog.js";
import { findBot } from "../bots/catalog.js";
import type { Client } from "../bots/client.js";
import { readClient } from "../bots/identify.js";
import { agentKey, WILDCARD } from "./agent.js";
import { AgentIndex, type Section } from "./agent-index.js";
import type { RobotsDocument, Rule } from "./document.js";
import { comparableUrl } from "./path.js";

export interface Verdict {
  readonly allowed: boolean;
  /** The rule that decided. Without one, the URL is allowed. */
  readonly rule: Rule | undefined;
  /** The seconds that the bot is asked to wait between requests. */
  readonly crawlDelay: number | undefined;
  /** The User-agent value of the group that the bot follows, if there is one. */
  readonly group: string | undefined;
  /** Why that group: it has the bot's name, is its operator's documented fallback, or is `*`. */
  readonly via: "name" | "fallback" | "wildcard" | undefined;
}

/** A robots.txt, ready to serve and to answer questions. Get one from `compile` or `parse`. */
export class Policy implements RobotsDocument {
  /** The file to serve. */
  readonly text: string;
  readonly comments: RobotsDocument["comments"];
  readonly directives: RobotsDocument["directives"];
  readonly groups: RobotsDocument["groups"];
  readonly sitemaps: RobotsDocument["sitemaps"];
  readonly ignored: RobotsDocument["ignored"];
  #index: AgentIndex | undefined;

  constructor(text: string, document: RobotsDocument) {
    this.text = text;
    this.comments = document.comments;
    this.directives = document.directives;
    this.groups = document.groups;
    this.sitemaps = document.sitemaps;
    this.ignored = document.ignored;
  }

  /** @internal */
  get index(): AgentIndex {
    this.#index ??= new AgentIndex(this.groups);
    return this.#index;
  }

  /**
   * Whether a bot may fetch a URL, and why.
   *
   * @param agent A bot's name, or a whole User-Agent header.
   * @param url A path, or an absolute URL. Anything else throws a `TypeError`.
   * @example
   * const { allowed, rule } = policy.check("Googlebot", "/checkout");
   */
  check(agent: UserAgent, url: string): Verdict {
    const path = comparableUrl(url);
    const key = this.#keyOf(agent);
    return verdictOf(key, this.index.follow(key), path);
  }

  /** @internal The key under which a group names this client, or else the client's own. */
  keyOfClient({ key, keys }: Client): string {
    if (keys.length === 1) return key;
    return keys.find((each) => this.index.sections.get(each)?.explicit) ?? key;
  }

  #keyOf(agent: string): string {
    const name = agent.toLowerCase();
    // A name of several words can also be addressed by its first.
    if ((findBot(name) && !name.includes(" ")) || this.index.sections.has(name)) return name;
    const client = readClient(agent);
    if (client) return this.keyOfClient(client);
    // A browser's header matches a group only if the group spells out all of it.
    const key = agentKey(agent);
    return this.index.sections.get(key)?.name.toLowerCase() === name ? key : WILDCARD;
  }
}

/** Takes a path as `comparablePath` returns it. */
export function verdictOf(key: string, section: Section | undefined, path: string): Verdict {
  const rule = section?.ruleSet.matchComparable(path);
  return {
    allowed: rule?.type !== "disallow",
    rule,
    crawlDelay: section?.crawlDelay,
    group: section?.name,
    via:
      section &&
      (section.key === WILDCARD ? "wildcard" : section.key === key ? "name" : "fallback"),
  };
}
