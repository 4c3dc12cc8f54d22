import type { Rule } from "../robotstxt/document.js";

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
