import type { BotCategory } from "../../bots/bot.js";
import type { UserAgent } from "../../bots/catalog.js";
import type { WarningCode } from "../../codes.js";

/**
 * The one definition of the config. `schema.ts` must give each key here its check, or it does not
 * compile, and the comment of each key is also its description in schema.json.
 */

export type OneOrMany<T> = T | readonly T[];

/** A site's whole crawler policy. Data only, so that YAML and TypeScript say the same things. */
export interface RobotsConfig {
  /** For editors, in a JSON config. */
  readonly $schema?: string | undefined;
  /** The production site, such as `https://shop.example`. Relative URLs resolve against it. */
  readonly origin?: string | undefined;
  /** Published at the top of the file. */
  readonly comment?: OneOrMany<string> | undefined;
  /** Sitemap URLs, or paths under `origin`. */
  readonly sitemaps?: OneOrMany<string> | undefined;
  /** The URL of an RSL licence for the whole site. */
  readonly license?: OneOrMany<string> | undefined;
  /** Any other lines, published above the groups. */
  readonly directives?: Directives | undefined;
  /** Path prefixes such as `de`. Every rule and tag also holds under each, so `/de/x` is treated as `/x`. */
  readonly locales?: OneOrMany<string> | undefined;
  /** Who may crawl what. */
  readonly groups?: OneOrMany<GroupConfig> | undefined;
  /** X-Robots-Tag headers, by path. */
  readonly robotsTag?: OneOrMany<RobotsTagConfig> | undefined;
  /** Variants of the top level, whose own name is `production`. */
  readonly environments?: Readonly<Record<string, EnvironmentConfig>> | undefined;
  /** Verdicts that must hold. A broken one is a config error. */
  readonly expect?: OneOrMany<Expectation> | undefined;
  /** The codes of warnings that you know of, and want to hear no more. */
  readonly accept?: OneOrMany<WarningCode> | undefined;
}

export interface GroupConfig {
  /** Bots by name, or `"*"` for every bot that has no group of its own. */
  readonly userAgent?: OneOrMany<UserAgent> | undefined;
  /** Every curated bot of a category. */
  readonly bots?: OneOrMany<BotCategory> | undefined;
  /** Names to leave out of `bots`. */
  readonly except?: OneOrMany<UserAgent> | undefined;
  /** Paths to open. The longest matching rule wins. */
  readonly allow?: OneOrMany<string> | undefined;
  /** Paths to close. Each starts with `/` or `*`. `[]` allows everything. */
  readonly disallow?: OneOrMany<string> | undefined;
  /** Replaces the top-level `locales` for this group's rules. `[]` leaves them as they are written. */
  readonly locales?: OneOrMany<string> | undefined;
  /** `true` adds what `*` says to this group's rules. `false` tells lint that you mean not to. */
  readonly inherit?: boolean | undefined;
  /** Seconds between requests. */
  readonly crawlDelay?: number | undefined;
  /** Content-Signal lines. */
  readonly contentSignal?: OneOrMany<ContentSignal> | undefined;
  /** Content-Usage lines (an IETF draft). */
  readonly contentUsage?: OneOrMany<ContentUsage> | undefined;
  /** The URL of an RSL licence, which for these bots replaces the site's. */
  readonly license?: OneOrMany<string> | undefined;
  /** Any other lines, such as `{ "Clean-param": "ref /products/" }`. */
  readonly directives?: Directives | undefined;
  /** Published above the group. */
  readonly comment?: OneOrMany<string> | undefined;
  /** The codes of warnings about this group that you know of, and want to hear no more. */
  readonly accept?: OneOrMany<WarningCode> | undefined;
}

export type Directives = Readonly<Record<string, OneOrMany<string>>>;

/** A Content-Signal line. A key that is left out makes no statement. */
export interface ContentSignal {
  /** The paths that this line is about. Without it, all. */
  readonly path?: string | undefined;
  /** Whether content may go into a search index. */
  readonly search?: boolean | undefined;
  /** Whether content may be given to an AI model to answer a question. */
  readonly aiInput?: boolean | undefined;
  /** Whether content may be used to train an AI model. */
  readonly aiTrain?: boolean | undefined;
  /** How much of the content may be kept and reused. */
  readonly use?: "immediate" | "reference" | "full" | undefined;
}

/** A Content-Usage line (an IETF draft). Other keys are published too, with a warning. */
export interface ContentUsage {
  /** The paths that this line is about. Without it, all. */
  readonly path?: string | undefined;
  /** Whether content may go into a search index. */
  readonly search?: boolean | undefined;
  /** Whether content may be used by an AI model. */
  readonly aiUse?: boolean | undefined;
  /** Whether content may be used to train an AI model. */
  readonly trainAi?: boolean | undefined;
  readonly [key: string]: boolean | string | undefined;
}

export interface RobotsTagConfig {
  /** Patterns, as in `disallow`. */
  readonly path: OneOrMany<string>;
  /** Such as `noindex` or `max-snippet:50`. */
  readonly value: OneOrMany<string>;
  /** The bot that the header addresses. Without it, all. */
  readonly userAgent?: OneOrMany<UserAgent> | undefined;
}

export interface EnvironmentConfig {
  /** Host names that select this environment. `*` stands for any run of characters. */
  readonly hosts?: OneOrMany<string> | undefined;
  /** `noindex` gets a site out of search results. `disallow` also closes it to crawlers. */
  readonly hide?: "noindex" | "disallow" | undefined;
  /** `true` adds its `groups` and `robotsTag` to production's. `false` says that you mean them to replace those. */
  readonly inherit?: boolean | undefined;
  /** Replaces the top-level groups, unless `inherit` is true. */
  readonly groups?: OneOrMany<GroupConfig> | undefined;
  /** Replaces the top-level robotsTag, unless `inherit` is true. */
  readonly robotsTag?: OneOrMany<RobotsTagConfig> | undefined;
  /** Replaces the top-level locales. */
  readonly locales?: OneOrMany<string> | undefined;
  /** Replaces the top-level license. */
  readonly license?: OneOrMany<string> | undefined;
  /** Replaces the top-level origin. Its host, and that host's `www` twin, select this environment. */
  readonly origin?: string | undefined;
  /** Replaces the top-level sitemaps. */
  readonly sitemaps?: OneOrMany<string> | undefined;
}

export interface Expectation {
  /** Bots by name, or whole User-Agent headers. */
  readonly userAgent: OneOrMany<UserAgent>;
  /** Tries the URLs as requests to this host. Without it, a whole URL is tried on its own host, and a path on production. */
  readonly host?: string | undefined;
  /** Paths or URLs that these bots must be allowed to fetch. */
  readonly allow?: OneOrMany<string> | undefined;
  /** Paths or URLs that they must not. */
  readonly disallow?: OneOrMany<string> | undefined;
  /** Paths or URLs that they must be allowed to fetch, and that must get no noindex header. */
  readonly index?: OneOrMany<string> | undefined;
  /** Paths or URLs that must get a noindex header. */
  readonly noindex?: OneOrMany<string> | undefined;
}

/**
 * Types a config, so that the editor completes it. `compile` and the middleware validate it.
 *
 * @example
 * export default defineConfig({ groups: [{ userAgent: "*", disallow: "/checkout" }] });
 */
export function defineConfig(config: RobotsConfig): RobotsConfig {
  return config;
}
