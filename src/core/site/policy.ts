import type { UserAgent } from "../bots/catalog.js";
import { familyOf } from "../bots/follow.js";
import { WILDCARD } from "../robotstxt/agent.js";
import type { RobotsDocument, Rule } from "../robotstxt/document.js";
import { comparableUrl } from "../robotstxt/path.js";
import type { Section } from "../robotstxt/sections.js";
import { show } from "../wording.js";
import { AgentIndex } from "./agent-index.js";
import type { ConfigTrace, Environment } from "./environment.js";
import type { Site } from "./site.js";
import type { Tags } from "./tags.js";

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

/** One environment's robots.txt and indexing headers. Get one from `compile` or `parse`. */
export class Policy implements RobotsDocument {
  /** The environment's name: `production` for a config's top level, and for a plain robots.txt. */
  readonly environment: string;
  /** The file to serve. */
  readonly text: string;
  readonly comments: RobotsDocument["comments"];
  readonly directives: RobotsDocument["directives"];
  readonly groups: RobotsDocument["groups"];
  readonly sitemaps: RobotsDocument["sitemaps"];
  readonly ignored: RobotsDocument["ignored"];
  /** @internal */
  readonly tags: Tags;
  /** @internal */
  readonly hosts: Environment["hosts"];
  /** @internal */
  readonly origin: Environment["origin"];
  /** @internal */
  readonly hide: Environment["hide"];
  /** @internal The file to publish where no header can be sent. */
  readonly staticText: string;
  /** @internal */
  readonly trace: ConfigTrace | undefined;
  readonly #site: Site;
  #index: AgentIndex | undefined;

  /** @internal */
  constructor({ document, ...environment }: Environment, site: Site) {
    this.environment = environment.name;
    this.text = environment.text;
    this.comments = document.comments;
    this.directives = document.directives;
    this.groups = document.groups;
    this.sitemaps = document.sitemaps;
    this.ignored = document.ignored;
    this.tags = environment.tags;
    this.hosts = environment.hosts;
    this.origin = environment.origin;
    this.hide = environment.hide;
    this.staticText = environment.staticText ?? environment.text;
    this.trace = environment.trace;
    this.#site = site;
  }

  /** @internal A getter, so that a policy can be logged or turned into JSON without its siblings. */
  get site(): Site {
    return this.#site;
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
    const key = this.#keyOf(agent, url);
    const path = comparableUrl(url);
    const section = this.index.follow(key);
    const rule = section?.ruleSet.matchComparable(path);
    return {
      allowed: rule?.type !== "disallow",
      rule,
      crawlDelay: section?.crawlDelay,
      group: section?.name,
      via: section && whyFollowed(section, key),
    };
  }

  /**
   * The X-Robots-Tag values that apply to a bot on a URL. Takes the arguments of `check`.
   *
   * @example
   * policy.robotsTag("Googlebot", "/report.pdf"); // ["noindex"]
   */
  robotsTag(agent: UserAgent, url: string): string[] {
    const key = this.#keyOf(agent, url);
    return this.tags.valuesFor([key, ...familyOf(key)], comparableUrl(url));
  }

  #keyOf(agent: string, url: string): string {
    if (typeof agent === "string" && url !== undefined) return this.index.keyOfAgent(agent);
    throw new TypeError(
      `Give an agent and then a URL, such as ("Googlebot", "/cart"), not (${show(agent)}, ${show(url)}). The agent "*" stands for any bot.`,
    );
  }
}

function whyFollowed({ key }: Section, ownKey: string): Verdict["via"] {
  if (key === WILDCARD) return "wildcard";
  return key === ownKey ? "name" : "fallback";
}

/** @internal By shape and not by class, since an app may load both the ESM and the CommonJS build. */
export function isPolicy(value: unknown): value is Policy {
  return typeof value === "object" && value !== null && "check" in value && "site" in value;
}
