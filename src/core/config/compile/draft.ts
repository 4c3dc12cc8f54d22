import type { BotCategory } from "../../bots/bot.js";
import { presetNames } from "../../bots/catalog.js";
import type { ConfigPath, Diagnostic } from "../../diagnostic.js";
import { agentKey, agentKeys } from "../../robotstxt/agent.js";
import type {
  Agent,
  Comment,
  Directive,
  Group,
  RobotsDocument,
  Rule,
} from "../../robotstxt/document.js";
import { encodePath } from "../../robotstxt/path.js";
import { type EffectiveConfig, type Placed, placed } from "../effective.js";
import type { Valid } from "../schema/mapping.js";
import type { GroupConfig } from "../schema/types.js";
import { absoluteUrl } from "../schema/values.js";
import { SIGNAL_KINDS, SIGNALS, writeSignal } from "../signals.js";

/** One entry of `groups`, before inheritance. */
export interface GroupDraft extends Group {
  readonly config: Valid<GroupConfig>;
  readonly at: ConfigPath;
  /** The keys of the agents in `userAgent`, as opposed to those of a preset. */
  readonly named: ReadonlySet<string>;
  /** The group's own locales, or else the site's, each with its place id. */
  readonly locales: ReadonlyMap<string, number>;
}

/** An empty `disallow` counts: it says that everything is allowed. */
export function hasRules({ config }: GroupDraft): boolean {
  return config.allow !== undefined || config.disallow !== undefined;
}

/** Whether a group says which rules its bots get, unlike one that only sets a delay or a signal. */
export function decidesRules(draft: GroupDraft): boolean {
  return hasRules(draft) || draft.config.inherit === true;
}

/**
 * Turns an environment's values into the elements of a robots.txt. An element has no line until it
 * is rendered, so its `line` holds a place id, which `placeOf` turns into its place in the config.
 * The id 0 is for what we add ourselves.
 */
export class Drafter {
  readonly #places: ConfigPath[] = [[]];

  constructor(private readonly config: EffectiveConfig) {}

  placeOf(placeId: number | undefined): ConfigPath {
    return this.#places[placeId ?? 0] ?? [];
  }

  /** Turns the place id of a finding into its place in the config. */
  readonly locate = ({ line: placeId, ...finding }: Diagnostic): Diagnostic => ({
    ...finding,
    path: this.placeOf(placeId),
  });

  /** All of the file but its groups. */
  frame(): Omit<RobotsDocument, "groups"> {
    const { comment, license, directives, sitemaps, origin, own } = this.config;
    return {
      comments: this.#comments(comment, []),
      directives: this.#directives(license, directives, []),
      sitemaps: this.#each(own.value.hide ? [] : sitemaps, (url, line) => ({
        url: absoluteUrl(url, origin),
        line,
      })),
      ignored: [],
    };
  }

  groups(): GroupDraft[] {
    const { groups, locales, own } = this.config;
    if (own.value.hide === "disallow") return [];
    const siteLocales = this.#locales(locales);
    return groups.map(({ value: config, at }) => ({
      config,
      at,
      named: new Set(config.userAgent?.map(agentKey)),
      locales: config.locales
        ? this.#locales(placed(config.locales, [...at, "locales"]))
        : siteLocales,
      agents: this.#agents(config, at),
      rules: this.#rules(config, at),
      directives: [
        ...this.#signals(config, at),
        ...this.#directives(placed(config.license, [...at, "license"]), config.directives, at),
      ],
      comments: this.#comments(config.comment, at),
    }));
  }

  #agents(config: Valid<GroupConfig>, at: ConfigPath): Agent[] {
    const { userAgent, bots, crawlDelay } = config;
    const toAgent = (name: string, line: number): Agent => ({ name, line, crawlDelay });
    const presets = this.#each(placed(bots, [...at, "bots"]), (category, line) =>
      membersOf(category, config, this.config).map((name) => toAgent(name, line)),
    );
    return [...this.#each(placed(userAgent, [...at, "userAgent"]), toAgent), ...presets.flat()];
  }

  #rules(config: Valid<GroupConfig>, at: ConfigPath): Rule[] {
    return (["allow", "disallow"] as const).flatMap((type) =>
      this.#each(placed(config[type], [...at, type]), (path, line) =>
        path === "" ? [] : { type, path: encodePath(path), line },
      ).flat(),
    );
  }

  #signals(config: Valid<GroupConfig>, at: ConfigPath): Directive[] {
    return SIGNAL_KINDS.flatMap((kind) =>
      this.#each(placed(config[kind], [...at, kind]), (signal, line) => ({
        name: SIGNALS[kind].name,
        value: writeSignal(kind, signal),
        line,
      })),
    );
  }

  #comments(comment: readonly string[] | undefined, at: ConfigPath): Comment[] {
    return this.#each(placed(comment, [...at, "comment"]), (whole, line) =>
      whole.split(/\r\n|[\n\v\f\r\u0085\u2028\u2029]/).map((text) => ({ text, line })),
    ).flat();
  }

  #directives(
    license: readonly Placed<string>[],
    others: EffectiveConfig["directives"],
    at: ConfigPath,
  ): Directive[] {
    const { origin } = this.config;
    return [
      ...this.#each(license, (url, line) => ({
        name: "License",
        value: absoluteUrl(url, origin),
        line,
      })),
      ...Object.entries(others ?? {}).flatMap(([name, values]) =>
        this.#each(placed(values, [...at, "directives", name]), (value, line) => ({
          name,
          value,
          line,
        })),
      ),
    ];
  }

  #locales(names: readonly Placed<string>[]): GroupDraft["locales"] {
    return new Map(this.#each(names, (name, placeId) => [name, placeId] as const));
  }

  #each<T, R>(items: readonly Placed<T>[], make: (value: T, placeId: number) => R): R[] {
    return items.map(({ value, at }) => make(value, this.#places.push(at) - 1));
  }
}

/**
 * The names of a preset, less those in the group's `except`, and those that crawlers cannot tell
 * from a name in another group: Google reads both `omgili` and `omgili.com` as `omgili`.
 */
function membersOf(preset: BotCategory, group: Valid<GroupConfig>, { groups }: EffectiveConfig) {
  const own = new Set(group.userAgent?.map(agentKey));
  const named = groups.flatMap(({ value }) => value.userAgent ?? []);
  const others = named.filter((name) => !own.has(agentKey(name))).map(agentKeys);
  const keys = new Set(others.map(([key]) => key));
  const cuts = new Set(others.map(([, cut]) => cut));
  const excepted = new Set(group.except?.map((name) => name.toLowerCase()));
  return presetNames(preset).filter((name) => {
    const [key = "", cut] = agentKeys(name);
    return !excepted.has(key) && !cuts.has(key) && !(cut && keys.has(cut));
  });
}
