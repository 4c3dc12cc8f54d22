import { groupBy, uniqueBy } from "../../collections.js";
import type { ConfigPath, Diagnostic } from "../../diagnostic.js";
import type { Rule } from "../../robotstxt/document.js";
import { intersects, readPattern } from "../../robotstxt/pattern.js";
import type { ConfigRule } from "../../site/environment.js";
import { localeOf } from "../../site/locale-prefix.js";
import type { Policy } from "../../site/policy.js";
import type { Site } from "../../site/site.js";

/** A rule as its owner wrote it: a line of a robots.txt, or a value in a config. */
export interface WrittenRule extends Pick<Rule, "type" | "path"> {
  readonly at: Pick<Diagnostic, "line" | "path">;
  /** The same for the rules of one group of a file, or of one list of a config. */
  readonly list: unknown;
  /** The lines that it becomes, in every group and environment. */
  readonly published: readonly Rule[];
  /** The lines that carry it under a locale's prefix. */
  readonly copies: readonly Rule[];
  /** The rules that an edit to it may change, itself among them. */
  readonly twins: readonly Pick<WrittenRule, "published">[];
  /** Whether an edit to it may change more than its published lines show. */
  isEntangled(): boolean;
}

export function readWrittenRules(policy: Policy): WrittenRule[] {
  if (policy.trace) return fromConfig(policy);
  return policy.groups.flatMap((list) =>
    list.rules.map((rule) => ({
      type: rule.type,
      path: rule.path,
      at: { line: rule.line },
      list,
      published: [rule],
      copies: [],
      twins: [{ published: [rule] }],
      isEntangled: () => false,
    })),
  );
}

function fromConfig(policy: Policy): WrittenRule[] {
  const { policies } = policy.site;
  const linesAt = groupBy(policies.flatMap(placedLines), ({ place }) => `${place}`);
  const rules = uniqueBy(
    policies.flatMap(({ trace }) => trace?.rules ?? []),
    ({ place }) => `${place}`,
  ).map((rule) => {
    const lines = linesAt.get(`${rule.place}`) ?? [];
    const asWritten = lines.filter((each) => each.rule.path === rule.path);
    const line = asWritten.find((each) => each.policy === policy)?.rule.line;
    return {
      ...rule,
      at: { path: rule.place, ...(line && { line }) },
      list: `${rule.place.slice(0, -1)}`,
      published: asWritten.map((each) => each.rule),
      copies: lines.flatMap((each) => (each.rule.path === rule.path ? [] : each.rule)),
    };
  });
  // A YAML alias or a constant puts one written value in several places.
  const byPath = groupBy(rules, ({ path }) => path);
  const isEntangled = entanglementOf(rules, policy.site);
  return rules.map((rule) => ({
    ...rule,
    twins: byPath.get(rule.path) ?? [],
    isEntangled: () => isEntangled(rule),
  }));
}

function placedLines(policy: Policy): { policy: Policy; rule: Rule; place: ConfigPath }[] {
  const lines = policy.groups
    .flatMap(({ rules }) => rules)
    .map((rule) => ({ policy, rule, place: policy.trace?.paths[rule.line - 1] ?? [] }));
  // A hidden environment takes the top level's rules from some bots that need them elsewhere.
  return policy.hide ? lines.filter(({ place }) => place[0] === "environments") : lines;
}

function entanglementOf(rules: readonly ConfigRule[], site: Site): (rule: ConfigRule) => boolean {
  // Only where all rules hold under every prefix do the verdicts at the root settle the rest.
  const hasLocalRules =
    new Set(rules.map(({ locales }) => `${locales}`)).size > 1 ||
    rules.some(({ path, locales }) => localeOf(path, locales));
  const tagged = new Set(site.policies.flatMap(({ tags }) => tags.rules.map(({ path }) => path)));
  const claimOf = ({ type, path, place }: ConfigRule) => ({
    type,
    group: `${place.slice(0, -2)}`,
    pattern: readPattern(path),
  });
  // Inheritance and presets leave out a rule that clashes with one of another group.
  // The common `Allow: /` is too short to clash with any rule that could get a note.
  const claims = groupBy(
    rules.filter(({ type, path }) => type === "disallow" || path !== "/").map(claimOf),
    ({ type }) => type,
  );
  return (rule) => {
    if (hasLocalRules || tagged.has(rule.path)) return true;
    const { type, group, pattern } = claimOf(rule);
    const opposite = claims.get(type === "allow" ? "disallow" : "allow") ?? [];
    return opposite.some((other) => other.group !== group && intersects(other.pattern, pattern));
  };
}
