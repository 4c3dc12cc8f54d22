import type { ConfigPath, Diagnostic } from "../diagnostic.js";
import type { RobotsDocument, Rule } from "../robotstxt/document.js";
import type { AgentIndex } from "./agent-index.js";
import type { Binding } from "./binding.js";
import type { Tags } from "./tags.js";

export const PRODUCTION = "production";

/** What a site publishes in one of its environments. A policy is made of one. */
export interface Environment {
  readonly name: string;
  readonly text: string;
  readonly document: RobotsDocument;
  /** Made on first use, if it is missing. */
  readonly index?: AgentIndex;
  readonly binding?: Binding | undefined;
  readonly tags: Tags;
  /** The host names and patterns that are written for it, as `hostPattern` gives them. */
  readonly hosts: readonly string[];
  readonly origin?: string | undefined;
  readonly hide?: "noindex" | "disallow" | undefined;
  /** The file to publish where no header can be sent, if that is not `text`. */
  readonly staticText?: string | undefined;
  /** Missing for a robots.txt that no config made. */
  readonly trace?: ConfigTrace | undefined;
}

/** All that the decision on a machine's request needs of an environment. */
export interface Rulebook {
  readonly index: AgentIndex;
  readonly binding: Binding | undefined;
}

/** What a config shows and its robots.txt no longer does. */
export interface ConfigTrace {
  /** For each line of the text, where in the config it comes from. */
  readonly paths: readonly ConfigPath[];
  /** The rules of the config's groups, without the copies that inheritance and locales add. */
  readonly rules: readonly ConfigRule[];
  /** The paths of `robotsTag`. */
  readonly tags: readonly { readonly path: string; readonly place: ConfigPath }[];
  readonly warnings: readonly Diagnostic[];
}

export interface ConfigRule extends Pick<Rule, "type" | "path"> {
  readonly place: ConfigPath;
  /** Those of its group. */
  readonly locales: readonly string[];
}

/** The one environment that every request gets, if the app or its deployment names one. */
export function pinnedEnvironment(option?: string): string | undefined {
  try {
    return option || process.env.ROBOTS_ENV || undefined;
  } catch {
    // A Worker has no `process`, and Deno throws without --allow-env.
    return undefined;
  }
}
