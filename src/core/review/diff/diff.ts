import { groupBy } from "../../collections.js";
import { Budget } from "../../config/compile/budget.js";
import { error } from "../../diagnostic.js";
import type { Policy } from "../../site/policy.js";
import { botChanges } from "./bots.js";
import type { Change, LocalChange } from "./change.js";
import { environmentChanges } from "./hosts.js";
import { lineChanges, siteDirectivesOf, sitemapsOf } from "./settings.js";
import { tagChanges } from "./tags.js";

export type { AccessChange, Change, SettingChange } from "./change.js";

/** Some seconds of work, and over thirty times what replacing the largest real files takes. */
const MOST_STEPS = 5_000_000;
const TOO_COMPLEX = error(
  "diff-too-complex",
  "The comparison stopped at its work limit, so it cannot say what differs. Change fewer rules at a time, or use fewer wildcards in each.",
);

/**
 * All that changes for crawlers between two policies. Files that only differ in their text give
 * nothing. Two configs are compared in every environment, with their hosts, headers and guard.
 *
 * @throws {RobotsConfigError} if the comparison is too much work to finish.
 * @example
 * diff(parse(live), compile(config)); // [{ kind: "closed", agents: ["*"], example: "/cart", ... }]
 */
export function diff(before: Policy, after: Policy): Change[] {
  const budget = new Budget(MOST_STEPS, TOO_COMPLEX);
  // A robots.txt is one environment's file, and says nothing of the others.
  if (!before.trace || !after.trace || before.environment !== after.environment) {
    return compareEnvironments([[before, after]], budget);
  }
  const pairs = before.site.policies.flatMap((old) =>
    after.site.policies
      .filter(({ environment }) => environment === old.environment)
      .map((current) => [old, current] as const),
  );
  return [
    ...environmentChanges(before.site, after.site, budget),
    ...compareEnvironments(pairs, budget),
  ];
}

/** An edit to a config's top level shows in several environments, and is one change. */
function compareEnvironments(
  pairs: readonly (readonly [before: Policy, after: Policy])[],
  budget: Budget,
): Change[] {
  const found = pairs.flatMap(([before, after]) => {
    const { environment } = after.trace ? after : before;
    return localChanges(before, after, budget).map((change) => ({ change, environment }));
  });
  const alike = groupBy(found, ({ change }) =>
    JSON.stringify(change, (key, value) => (key === "line" ? undefined : value)),
  );
  return [...alike.values()].map((same) => ({
    ...same[0].change,
    environments: same.map(({ environment }) => environment),
  }));
}

function localChanges(before: Policy, after: Policy, budget: Budget): LocalChange[] {
  return [
    ...botChanges(before, after, budget),
    ...lineChanges("sitemap", [], sitemapsOf(before), sitemapsOf(after)),
    ...lineChanges("directive", [], siteDirectivesOf(before), siteDirectivesOf(after)),
    // A robots.txt says nothing about headers, so only two configs can differ in them.
    ...(before.trace && after.trace ? tagChanges(before.tags, after.tags, budget) : []),
  ];
}
