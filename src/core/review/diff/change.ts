import type { Access } from "../../robotstxt/access-changes.js";

interface Scope {
  /** `*` stands for every bot without a group of its own. Empty if the change is about the whole site. */
  readonly agents: readonly string[];
  /** Where the change applies. Empty for a change to the environments or their hosts. */
  readonly environments: readonly string[];
  /** Set if only these hosts meet the change, because they move to another environment. */
  readonly hosts?: readonly string[];
}

/** Some bots gain or lose some paths. */
export interface AccessChange extends Scope, Access {}

/** A line, a header or an environment changes, or what the guard does, or what some hosts get. */
export interface SettingChange extends Scope {
  readonly kind:
    | "crawl-delay"
    | "signal"
    | "sitemap"
    | "directive"
    | "robots-tag"
    | "guard"
    | "environment"
    | "host";
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** For `robots-tag` and `guard` a path, and for `host` a host, on which the two sites differ. */
  readonly at?: string;
}

export type Change = AccessChange | SettingChange;

/** @internal A change within one environment. */
export type LocalChange = Omit<AccessChange, "environments"> | Omit<SettingChange, "environments">;
