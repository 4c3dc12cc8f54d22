import type { ConfigPath } from "../diagnostic.js";
import { PRODUCTION } from "../site/environment.js";
import type { Valid } from "./schema/mapping.js";
import type {
  EnvironmentConfig,
  GroupConfig,
  RobotsConfig,
  RobotsTagConfig,
} from "./schema/types.js";

/** A value, and where the config has it. */
export interface Placed<T> {
  readonly value: T;
  readonly at: ConfigPath;
}

/**
 * All that holds in one environment. This is the one place that knows what an environment takes
 * from the top level, so whatever checks or compiles a config reads this.
 */
export interface EffectiveConfig {
  readonly name: string;
  /** What the environment itself says. For production, nothing. */
  readonly own: Placed<Valid<EnvironmentConfig>>;
  readonly origin: string | undefined;
  readonly comment: Valid<RobotsConfig>["comment"];
  readonly directives: Valid<RobotsConfig>["directives"];
  readonly groups: readonly Placed<Valid<GroupConfig>>[];
  readonly robotsTag: readonly Placed<Valid<RobotsTagConfig>>[];
  readonly locales: readonly Placed<string>[];
  readonly license: readonly Placed<string>[];
  readonly sitemaps: readonly Placed<string>[];
}

/** Production comes first. */
export function effectiveConfigs(config: Valid<RobotsConfig>): EffectiveConfig[] {
  const production: EffectiveConfig = {
    name: PRODUCTION,
    own: { value: {}, at: [] },
    origin: config.origin,
    comment: config.comment,
    directives: config.directives,
    groups: placed(config.groups, ["groups"]),
    robotsTag: placed(config.robotsTag, ["robotsTag"]),
    locales: placed(config.locales, ["locales"]),
    license: placed(config.license, ["license"]),
    sitemaps: placed(config.sitemaps, ["sitemaps"]),
  };
  const environments = Object.entries(config.environments ?? {});
  return [production, ...environments.map(([name, own]) => vary(production, name, own))];
}

function vary(base: EffectiveConfig, name: string, own: Valid<EnvironmentConfig>): EffectiveConfig {
  const at = ["environments", name];
  const groups = own.inherit || !own.groups ? base.groups : [];
  const robotsTag = own.inherit || !own.robotsTag ? base.robotsTag : [];
  return {
    ...base,
    name,
    own: { value: own, at },
    origin: own.origin ?? base.origin,
    groups: [...groups, ...placed(own.groups, [...at, "groups"])],
    robotsTag: [...robotsTag, ...placed(own.robotsTag, [...at, "robotsTag"])],
    locales: own.locales ? placed(own.locales, [...at, "locales"]) : base.locales,
    license: own.license ? placed(own.license, [...at, "license"]) : base.license,
    sitemaps: own.sitemaps ? placed(own.sitemaps, [...at, "sitemaps"]) : base.sitemaps,
  };
}

export function placed<T>(values: readonly T[] | undefined, at: ConfigPath): Placed<T>[] {
  return (values ?? []).map((value, index) => ({ value, at: [...at, index] }));
}
