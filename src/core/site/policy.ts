import type { UserAgent } from "../bots/catalog.js";
import { readClient } from "../bots/identify.js";
import { WILDCARD } from "../robotstxt/agent.js";
import type { RobotsDocument, Rule } from "../robotstxt/document.js";
import type { Section } from "../robotstxt/sections.js";
import { show } from "../wording.js";
import { AgentIndex } from "./agent-index.js";
import type { Binding } from "./binding.js";
import { decide } from "./decision.js";
import type { ConfigTrace, Environment } from "./environment.js";
import type { Site } from "./site.js";
import { isNoindex, type Tags } from "./tags.js";
import { requireTarget } from "./target.js";
import { noHeader } from "./visit.js";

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

/** All that a bot meets at a URL. */
export interface Inspection extends Verdict {
  /** The environment that answers. */
  readonly environment: string;
  /** The X-Robots-Tag values that the bot obeys. */
  readonly robotsTag: string[];
  /** Whether the bot may fetch the URL, and gets no `noindex` there. */
  readonly indexable: boolean;
  /** Whether the guard answers a GET with 403, if the agent is the request's User-Agent. */
  readonly refused: boolean;
}

/** One environment's robots.txt and indexing headers. Get one from `compile` or `parse`. */
export class Policy implements RobotsDocument {
  /** The environment's name: `production` for a config's top level, and for a plain robots.txt. */
  readonly environment: string;
  /** The file to serve where every page gets its X-Robots-Tag. */
  readonly text: string;
  /** The file to publish where no header can be sent. For a hidden environment, it closes the site. */
  readonly staticText: string;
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
  /** @internal */
  readonly binding: Binding | undefined;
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
    this.binding = environment.binding;
    this.#index = environment.index;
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
   * All that a bot meets at a URL: the file's verdict, the indexing header and the guard's answer.
   *
   * @param agent A bot's name, or a whole User-Agent header.
   * @param url A path, or a whole URL, whose host picks the environment. Anything else throws a `TypeError`.
   * @example
   * const { indexable, refused } = policy.inspect("Googlebot", "https://shop.example/checkout");
   */
  inspect(agent: UserAgent, url: string): Inspection {
    const policy = this.#answering(agent, url);
    const target = requireTarget(url);
    const key = policy.index.keyOfAgent(agent);
    const verdict = policy.#verdict(key, target);
    const robotsTag = policy.tags.valuesFor(key, target);
    const client = readClient(agent);
    const ruling = client && decide(policy, { client, method: "GET", target, header: noHeader });
    return {
      environment: policy.environment,
      ...verdict,
      robotsTag,
      indexable: verdict.allowed && !isNoindex(robotsTag),
      refused: ruling?.rule?.type === "disallow",
    };
  }

  /**
   * The part of `inspect` that robots.txt decides, which takes less time.
   *
   * @example
   * const { allowed, rule } = policy.check("Googlebot", "/checkout");
   */
  check(agent: UserAgent, url: string): Verdict {
    const policy = this.#answering(agent, url);
    return policy.#verdict(policy.index.keyOfAgent(agent), requireTarget(url));
  }

  /**
   * The `robotsTag` of `inspect`.
   *
   * @example
   * policy.robotsTag("Googlebot", "/report.pdf"); // ["noindex"]
   */
  robotsTag(agent: UserAgent, url: string): string[] {
    return this.inspect(agent, url).robotsTag;
  }

  #answering(agent: string, url: string): Policy {
    if (typeof agent === "string" && url !== undefined) return this.#site.forUrl(url) ?? this;
    throw new TypeError(
      `Give an agent and then a URL, such as ("Googlebot", "/cart"), not (${show(agent)}, ${show(url)}). The agent "*" stands for any bot.`,
    );
  }

  #verdict(key: string, target: string): Verdict {
    const section = this.index.follow(key);
    const rule = section?.ruleSet.matchComparable(target);
    return {
      allowed: rule?.type !== "disallow",
      rule,
      crawlDelay: section?.crawlDelay,
      group: section?.name,
      via: section && whyFollowed(section, key),
    };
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
