import { type Diagnostic, RobotsConfigError } from "../../diagnostic.js";
import { agentKey, WILDCARD } from "../../robotstxt/agent.js";
import type { Group } from "../../robotstxt/document.js";
import { encodePath } from "../../robotstxt/path.js";
import { readPattern } from "../../robotstxt/pattern.js";
import { readDocument } from "../../robotstxt/read-document.js";
import { joinLines, render } from "../../robotstxt/serialize.js";
import { AgentIndex } from "../../site/agent-index.js";
import type { Binding } from "../../site/binding.js";
import { type Environment, PRODUCTION } from "../../site/environment.js";
import { hostPattern } from "../../site/hosts.js";
import { spellTagValues } from "../../site/tag-header.js";
import { type TagRule, Tags } from "../../site/tags.js";
import type { EffectiveConfig } from "../effective.js";
import type { Valid } from "../schema/mapping.js";
import type { EnvironmentConfig, RobotsTagConfig } from "../schema/types.js";
import { Drafter, decidesRules, type GroupDraft } from "./draft.js";
import { closedGroups, openToSearch } from "./hide.js";
import { resolveGroups } from "./inherit.js";
import { localize } from "./locales.js";
import { findConflictingDelays, findMisreadings, findOversize } from "./read-back.js";
import { findClosedSite, findUnindexedSite } from "./warnings/closed-site.js";
import { findGroupWarnings } from "./warnings/groups.js";
import { findInheritanceMistakes } from "./warnings/inheritance.js";
import { findTagWarnings } from "./warnings/tags.js";

/** An empty file and a missing one look alike, so "allow everything" is spelled out. */
const OPEN_TO_ALL: Group = {
  agents: [{ name: WILDCARD, line: 0 }],
  rules: [],
  directives: [],
  comments: [],
};

const HIDING_TAG = { path: ["/"], value: ["noindex", "nofollow"] };

/** Renders one environment, and parses the result: what is enforced is what is published. */
export function compileEnvironment(config: EffectiveConfig): Environment {
  const { name, origin, own } = config;
  const { hide, hosts = [] } = own.value;
  const drafter = new Drafter(config);
  const locate = ({ line: placeId, ...finding }: Diagnostic): Diagnostic => ({
    ...finding,
    path: drafter.placeOf(placeId),
  });
  const refuse = (problems: readonly Diagnostic[]): void => {
    if (problems.length > 0) throw new RobotsConfigError(problems.map(locate));
  };

  const drafts = hide === "disallow" ? [] : drafter.groups();
  const resolved = resolveGroups(drafts);
  const { groups, problems } = localize(chooseGroups(resolved, own.value), drafts);
  refuse(problems);
  const frame = drafter.frame();
  const lines = render({ ...frame, groups });
  const text = joinLines(lines);
  refuse(findOversize(text, lines));
  const document = readDocument(text);
  const index = new AgentIndex(document.groups);
  refuse([...findConflictingDelays(drafts), ...findMisreadings(groups, index.sections)]);

  const paths = lines.map(({ line: placeId }) => drafter.placeOf(placeId));
  const tagRules = toTagRules(hide ? [HIDING_TAG] : config.robotsTag.map(({ value }) => value));
  const locales = config.locales.map(({ value }) => value);
  const tags = new Tags(tagRules, locales);
  return {
    name,
    text,
    document,
    index,
    origin,
    hide,
    // As an exact name, production's own host outranks every pattern.
    hosts: (name === PRODUCTION && origin ? [new URL(origin).host] : hosts).map(hostPattern),
    binding: bindingOf(drafts),
    tags,
    staticText: hide && joinLines(render({ ...frame, groups: closedGroups() })),
    trace: {
      paths,
      rules: drafts.flatMap(({ rules, locales }) =>
        rules.map(({ line: placeId, ...rule }) => ({
          ...rule,
          locales: [...locales.keys()],
          place: drafter.placeOf(placeId),
        })),
      ),
      tags: config.robotsTag.flatMap(({ value, at }) =>
        value.path.map((path, index) => ({
          path: encodePath(path),
          place: [...at, "path", index],
        })),
      ),
      warnings: [
        ...findGroupWarnings(drafts),
        ...findInheritanceMistakes(drafts, resolved).map(locate),
        ...findTagWarnings(config),
        ...(hide ? [] : [...findUnindexedSite(tags, config), ...findClosedSite(index, paths)]),
      ],
    },
  };
}

function chooseGroups(groups: Group[], own: Valid<EnvironmentConfig>): Group[] {
  if (own.hide === "disallow") return closedGroups();
  if (groups.length === 0) return [OPEN_TO_ALL];
  // Groups that were written for the hidden environment alone are published as they are.
  return own.hide && (own.inherit || !own.groups) ? openToSearch(groups) : groups;
}

function bindingOf(drafts: readonly GroupDraft[]): Binding {
  const withRules = drafts.filter(decidesRules);
  const withDelay = drafts.filter(({ config }) => config.crawlDelay !== undefined);
  return {
    rules: new Set(withRules.flatMap(({ agents }) => agents.map(({ name }) => agentKey(name)))),
    delay: new Set(withDelay.flatMap(({ named }) => [...named])),
  };
}

function toTagRules(entries: readonly Valid<RobotsTagConfig>[]): TagRule[] {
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
