import { presetNames } from "../../../bots/catalog.js";
import { type Diagnostic, warning } from "../../../diagnostic.js";
import { agentKey } from "../../../robotstxt/agent.js";
import { show, suggest } from "../../../wording.js";
import { SIGNALS, toCamelCase, toKebabCase } from "../../signals.js";
import type { GroupDraft } from "../draft.js";
import { findRoutes } from "./route-syntax.js";

export function findGroupWarnings(drafts: readonly GroupDraft[]): Diagnostic[] {
  const restricted = new Set(
    drafts.flatMap(({ agents, rules }) =>
      rules.some(({ type }) => type === "disallow") ? agents.map(({ name }) => agentKey(name)) : [],
    ),
  );
  return drafts.flatMap((draft) => [
    ...findRoutesInGroup(draft),
    ...findUnknownUsageKeys(draft),
    ...findLeftOutNames(draft),
    ...findMergedOpening(draft, restricted),
  ]);
}

function findRoutesInGroup({ config, at }: GroupDraft): Diagnostic[] {
  const paths = {
    allow: config.allow,
    disallow: config.disallow,
    contentSignal: config.contentSignal?.map(({ path = "" }) => path),
    contentUsage: config.contentUsage?.map(({ path = "" }) => path),
  };
  return Object.entries(paths).flatMap(([key, list]) => findRoutes(list, [...at, key]));
}

/** The draft's vocabulary still changes, so a key that we do not know may well be right. */
function findUnknownUsageKeys({ config, at }: GroupDraft): Diagnostic[] {
  const known = SIGNALS.contentUsage.keys.map(toCamelCase);
  return (config.contentUsage ?? []).flatMap((usage, index) =>
    Object.keys(usage)
      .filter((key) => key !== "path" && !known.includes(toCamelCase(key)))
      .map((key) => {
        const fix = suggest(toKebabCase(key) === "ai-train" ? "trainAi" : key, known);
        const message = `Content-Usage has no key ${show(key)} that we know of, so crawlers may ignore it. ${fix}`;
        return { ...warning("unknown-signal", message), path: [...at, "contentUsage", index, key] };
      }),
  );
}

function findLeftOutNames({ config, agents, at }: GroupDraft): Diagnostic[] {
  const { bots = [], except = [] } = config;
  const known = new Set([...agents.map(({ name }) => name), ...except].map(agentKey));
  return bots.flatMap((category, index) =>
    presetNames(category)
      .filter((name) => !known.has(agentKey(name)))
      .map((name) => {
        const message = `This preset leaves out ${show(name)}, since crawlers cannot tell it from a name in another group. Remove that name, or add ${show(name)} to except if the other group is meant for it.`;
        return { ...warning("agent-overlap", message), path: [...at, "bots", index] };
      }),
  );
}

function findMergedOpening(
  { config, agents, rules, at }: GroupDraft,
  restricted: ReadonlySet<string>,
): Diagnostic[] {
  const allowsAll = config.disallow && rules.length === 0 && !config.inherit;
  const agent = allowsAll && agents.find(({ name }) => restricted.has(agentKey(name)));
  if (!agent) return [];
  const message = `This group allows ${show(agent.name)} everything, but it merges with another, whose paths stay closed. To open them, take the name out of that group; except takes it out of a preset.`;
  return [{ ...warning("merged-groups", message), path: [...at, "disallow"] }];
}
