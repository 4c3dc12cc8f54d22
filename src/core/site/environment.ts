import type { ConfigPath, Diagnostic } from "../diagnostic.js";
import type { RobotsDocument, Rule } from "../robotstxt/document.js";
import type { Tags } from "./tags.js";

export const PRODUCTION = "production";

/** What a site publishes in one of its environments. A policy is made of one. */
export interface Environment {
  readonly name: string;
  readonly text: string;
  readonly document: RobotsDocument;
  readonly tags: Tags;
  /** The host names and patterns that select it, as `hostPattern` gives them. */
  readonly hosts: readonly string[];
  readonly origin?: string | undefined;
  readonly hide?: "noindex" | "disallow" | undefined;
  /** The file to publish where no header can be sent, if that is not `text`. */
  readonly staticText?: string | undefined;
  /** Missing for a robots.txt that no config made. */
  readonly trace?: ConfigTrace | undefined;
}

/** What a config shows and its robots.txt no longer does. */
export interface ConfigTrace {
  /** For each line of the text, where in the config it comes from. */
  readonly paths: readonly ConfigPath[];
  /** The keys of agents that a group gives rules, by name or by preset. */
  readonly givenRules: ReadonlySet<string>;
  /** The keys of agents that a group with a delay names in `userAgent`. */
  readonly givenDelay: ReadonlySet<string>;
  /** The rules of the config's groups, without the copies that inheritance and locales add. */
  readonly rules: readonly ConfigRule[];
  readonly warnings: readonly Diagnostic[];
}

export interface ConfigRule extends Pick<Rule, "type" | "path"> {
  readonly place: ConfigPath;
  /** Those of its group. */
  readonly locales: readonly string[];
}
