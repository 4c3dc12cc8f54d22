import { type Diagnostic, RobotsConfigError } from "../../diagnostic.js";
import { agentKey, WILDCARD } from "../../robotstxt/agent.js";
import type { Group } from "../../robotstxt/document.js";
import { encodePath } from "../../robotstxt/path.js";
import { readPattern } from "../../robotstxt/pattern.js";
import { readDocument } from "../../robotstxt/read-document.js";
import { readSections } from "../../robotstxt/sections.js";
import { joinLines, render } from "../../robotstxt/serialize.js";
import type { Binding } from "../../site/binding.js";
import { Environment, PRODUCTION } from "../../site/environment.js";
import { hostPattern } from "../../site/hosts.js";
import { spellTagValues } from "../../site/tag-header.js";
import { type TagRule, Tags } from "../../site/tags.js";
import type { EffectiveConfig, Placed } from "../effective.js";
import { placed } from "../effective.js";
import type { Valid } from "../schema/mapping.js";
import type { EnvironmentConfig, RobotsTagConfig } from "../schema/types.js";
import { Drafter, decidesRules, type GroupDraft } from "./draft.js";
import { closedGroups, openToSearch } from "./hide.js";
import { resolveGroups } from "./inherit.js";
import { localize } from "./locales.js";
import { findConflictingDelays, findMisreadings, findOversize } from "./read-back.js";

/** An empty file and a missing one look alike, so "allow everything" is spelled out. */
const OPEN_TO_ALL: Group = {
  agents: [{ name: WILDCARD, line: 0 }],
  rules: [],
  directives: [],
  comments: [],
};

const HIDING_TAGS = new Tags(
  toTagRules({ value: { path: ["/"], value: ["noindex", "nofollow"] }, at: [] }),
);

/** Renders one environment, and parses the result: what is enforced is what is published. */
export function compileEnvironment(config: EffectiveConfig): Environment {
  const { name, origin, own } = config;
  const { hide, hosts = [] } = own.value;
  const drafter = new Drafter(config);
  const refuse = (problems: readonly Diagnostic[]): void => {
    if (problems.length > 0) throw new RobotsConfigError(problems.map(drafter.locate));
  };

  const drafts = drafter.groups();
  const { groups, problems } = localize(chooseGroups(resolveGroups(drafts), own.value), drafts);
  refuse(problems);
  const frame = drafter.frame();
  const lines = render({ ...frame, groups });
  const text = joinLines(lines);
  refuse(findOversize(text, lines));
  const sections = readSections(readDocument(text).groups);
  refuse([...findConflictingDelays(drafts), ...findMisreadings(groups, sections)]);

  const locales = config.locales.map(({ value }) => value);
  return new Environment({
    name,
    text,
    origin,
    hide,
    // As an exact name, production's own host outranks every pattern.
    hosts: (name === PRODUCTION && origin ? [new URL(origin).host] : hosts).map(hostPattern),
    binding: bindingOf(drafts),
    tags: hide ? HIDING_TAGS : new Tags(config.robotsTag.flatMap(toTagRules), locales),
    staticText: hide && joinLines(render({ ...frame, groups: closedGroups() })),
    trace: {
      paths: lines.map(({ line: placeId }) => drafter.placeOf(placeId)),
      rules: drafts.flatMap(({ rules, locales }) =>
        rules.map(({ line: placeId, ...rule }) => ({
          ...rule,
          locales: [...locales.keys()],
          place: drafter.placeOf(placeId),
        })),
      ),
    },
  });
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

function toTagRules({ value: entry, at }: Placed<Valid<RobotsTagConfig>>): TagRule[] {
  return placed(entry.path, [...at, "path"]).flatMap(({ value: path, at: place }) =>
    (entry.userAgent ?? [WILDCARD]).map((agent) => ({
      path: encodePath(path),
      pattern: readPattern(path),
      place,
      agent: agent === WILDCARD ? undefined : agent.toLowerCase(),
      values: spellTagValues(entry.value),
    })),
  );
}
