import { type ConfigPath, type Diagnostic, RobotsConfigError } from "../../diagnostic.js";
import { agentKey, WILDCARD } from "../../robotstxt/agent.js";
import type { Group } from "../../robotstxt/document.js";
import { encodePath } from "../../robotstxt/path.js";
import { readPattern } from "../../robotstxt/pattern.js";
import { readDocument } from "../../robotstxt/read-document.js";
import { joinLines, render } from "../../robotstxt/serialize.js";
import { type ConfigTrace, type Environment, PRODUCTION } from "../../site/environment.js";
import { hostPattern } from "../../site/hosts.js";
import { type TagRule, Tags } from "../../site/tags.js";
import type { Valid } from "../schema/mapping.js";
import { spellTagValues } from "../schema/tag-values.js";
import type { EnvironmentConfig, RobotsConfig, RobotsTagConfig } from "../schema/types.js";
import { Drafter, type GroupDraft, hasRules } from "./draft.js";
import { closedGroups, openToSearch } from "./hide.js";
import { resolveGroups } from "./inherit.js";
import { localize } from "./locales.js";
import { findConflictingDelays, findMisreadings, findOversize } from "./read-back.js";
import { findWarnings } from "./warnings/warnings.js";

/** An empty file and a missing one look alike, so "allow everything" is spelled out. */
const OPEN_TO_ALL: Group = {
  agents: [{ name: WILDCARD, line: 0 }],
  rules: [],
  directives: [],
  comments: [],
};

const HIDING_TAG = { path: ["/"], value: ["noindex", "nofollow"] };

/** Renders one environment, and parses the result: what is enforced is what is published. */
export function compileEnvironment(
  config: Valid<RobotsConfig>,
  name: string,
  variant: Valid<EnvironmentConfig>,
): Environment {
  const { hide, origin = config.origin } = variant;
  const at = (key: "groups" | "sitemaps"): ConfigPath =>
    variant[key] ? ["environments", name, key] : [key];
  const drafter = new Drafter(origin, config.locales);
  const refuse = (problems: readonly Diagnostic[]): void => {
    if (problems.length === 0) return;
    throw new RobotsConfigError(
      problems.map(({ line, ...rest }) => ({ ...rest, path: drafter.pathOf(line) })),
    );
  };

  const drafts = drafter.groups(variant.groups ?? config.groups ?? [], at("groups"));
  const resolved = hide === "disallow" ? [] : resolveGroups(drafts);
  const { groups, problems } = localize(chooseGroups(resolved, variant), drafts);
  refuse(problems);
  const frame = {
    comments: drafter.comments(config, []),
    directives: drafter.directives(config, []),
    sitemaps: hide ? [] : drafter.sitemaps(variant.sitemaps ?? config.sitemaps, at("sitemaps")),
    ignored: [],
  };
  const lines = render({ ...frame, groups });
  const text = joinLines(lines);
  refuse(findOversize(text, lines));
  const document = readDocument(text);
  refuse([...findConflictingDelays(drafts), ...findMisreadings(groups, document)]);

  // As an exact name, production's own host outranks every pattern.
  const hosts = name === PRODUCTION && origin ? [new URL(origin).host] : (variant.hosts ?? []);
  return {
    name,
    text,
    document,
    origin,
    hide,
    hosts: hosts.map(hostPattern),
    tags: new Tags(toTagRules(hide ? [HIDING_TAG] : config.robotsTag), config.locales),
    staticText: hide && joinLines(render({ ...frame, groups: closedGroups() })),
    trace: {
      paths: lines.map(({ line }) => drafter.pathOf(line)),
      ...traceGroups(hide === "disallow" ? [] : drafts, drafter),
      warnings: findWarnings({
        drafts,
        resolved,
        robotsTag: config.robotsTag ?? [],
        at: at("groups"),
        pathOf: (line) => drafter.pathOf(line),
      }),
    },
  };
}

function chooseGroups(groups: Group[], variant: Valid<EnvironmentConfig>): Group[] {
  if (variant.hide === "disallow") return closedGroups();
  if (groups.length === 0) return [OPEN_TO_ALL];
  return variant.hide === "noindex" && !variant.groups ? openToSearch(groups) : groups;
}

function traceGroups(
  drafts: readonly GroupDraft[],
  drafter: Drafter,
): Pick<ConfigTrace, "givenRules" | "givenDelay" | "rules"> {
  const keysOf = (namesIn: (draft: GroupDraft) => readonly string[] | false | undefined) =>
    new Set(drafts.flatMap((draft) => namesIn(draft) || []).map(agentKey));
  const all = ({ agents }: GroupDraft): string[] => agents.map(({ name }) => name);
  return {
    givenRules: keysOf((draft) => (hasRules(draft) || draft.config.inherit) && all(draft)),
    givenDelay: keysOf(({ config }) => config.crawlDelay !== undefined && config.userAgent),
    rules: drafts.flatMap((draft) => {
      const locales = [...draft.locales.keys()];
      return draft.rules.map(({ line, ...rule }) => ({
        ...rule,
        locales,
        place: drafter.pathOf(line),
      }));
    }),
  };
}

function toTagRules(entries: readonly Valid<RobotsTagConfig>[] = []): TagRule[] {
  return entries.flatMap(({ path: paths, value, userAgent = [WILDCARD] }) =>
    paths.flatMap((path) =>
      userAgent.map((agent) => ({
        path: encodePath(path),
        pattern: readPattern(path),
        agent: agent === WILDCARD ? undefined : agent.toLowerCase(),
        values: spellTagValues(value),
      })),
    ),
  );
}
