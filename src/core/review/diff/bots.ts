import { CURATED_BOTS } from "../../bots/catalog.js";
import { fallbacksOf } from "../../bots/follow.js";
import { ensure, groupBy, uniqueBy } from "../../collections.js";
import { plainName } from "../../config/schema/values.js";
import { agentKey, googleCut, WILDCARD } from "../../robotstxt/agent.js";
import { type Group, ruleText } from "../../robotstxt/document.js";
import { RuleSet, type Section } from "../../robotstxt/sections.js";
import type { Policy } from "../../site/policy.js";
import { accessChanges } from "./access.js";
import type { Budget } from "./budget.js";
import type { LocalChange } from "./change.js";
import { delayOf, groupDirectivesOf, lineChanges, termsOf } from "./settings.js";

/** What one bot follows on each side. */
interface Bot {
  readonly name: string;
  /** Such a bot is only mentioned where no better known one shares its fate. */
  readonly isObscure: boolean;
  readonly before: Section | undefined;
  readonly after: Section | undefined;
}

/** What changes in the groups that bots follow. Bots that meet the same change share one. */
export function botChanges(before: Policy, after: Policy, budget: Budget): LocalChange[] {
  const bots = botsOf(before, after);
  const bundle = (
    keyOf: (bot: Bot) => unknown,
    changesOf: (bot: Bot, agents: string[]) => LocalChange[],
  ): LocalChange[] =>
    [...groupBy(bots, (bot) => JSON.stringify(keyOf(bot))).values()].flatMap((alike) => {
      const shown = alike.filter(({ isObscure }) => isObscure === alike[0].isObscure);
      return changesOf(
        alike[0],
        shown.map(({ name }) => name),
      );
    });

  const contentOf = contentIds();
  const contents = (bot: Bot) => [contentOf(bot.before), contentOf(bot.after)] as const;
  const delays = (bot: Bot) => [delayOf(bot.before), delayOf(bot.after)] as const;
  const terms = (bot: Bot) => [termsOf(before, bot.before), termsOf(after, bot.after)] as const;
  const others = (bot: Bot) =>
    [groupDirectivesOf(bot.before), groupDirectivesOf(bot.after)] as const;
  return [
    ...bundle(contents, (bot, agents) => {
      const [old, current] = contents(bot);
      if (old === current) return [];
      const changes = accessChanges(rulesOf(bot.before), rulesOf(bot.after), budget);
      return changes.map((change) => ({ ...change, agents }));
    }),
    ...bundle(delays, (bot, agents) => {
      const [old, current] = delays(bot);
      return old === current ? [] : [{ kind: "crawl-delay", agents, before: old, after: current }];
    }),
    ...bundle(terms, (bot, agents) => lineChanges("signal", agents, ...terms(bot))),
    ...bundle(others, (bot, agents) => lineChanges("directive", agents, ...others(bot))),
  ];
}

/** Any other bot follows, on both sides, what one of these does. The obscure come last. */
function botsOf(before: Policy, after: Policy): Bot[] {
  const isNamed = (name: string): boolean =>
    name !== WILDCARD && [before, after].some(({ index }) => index.sections.has(agentKey(name)));
  const [old, current] = [namesIn(before), namesIn(after)];
  const named = [...current, ...old];
  const followers = CURATED_BOTS.map(({ name }) => name).filter((name) =>
    [name, ...fallbacksOf(agentKey(name))].some(isNamed),
  );
  const known = new Set([WILDCARD, ...named, ...followers]);
  const [oldKeys, currentKeys] = [new Set(old.map(agentKey)), new Set(current.map(agentKey))];
  const oneSided = named.filter(
    (name) => oldKeys.has(agentKey(name)) !== currentKeys.has(agentKey(name)),
  );
  const obscure = [
    // `Sogou` also addresses any `Sogou something`, and `Yandex` any `YandexSomethingBot`.
    ...oneSided.map((name) => `${name} crawler`),
    "YandexOtherBot",
    // Google reads `MJ12bot` as `MJ`.
    ...named.map(googleCut),
  ];
  const follow = ({ index }: Policy, name: string) => index.follow(index.keyOfAgent(name));
  return uniqueBy([...known, ...obscure].filter(Boolean), agentKey).map((name) => ({
    name,
    isObscure: !known.has(name),
    before: follow(before, name),
    after: follow(after, name),
  }));
}

function namesIn({ groups }: Policy): string[] {
  return groups.flatMap(({ agents }) => agents).flatMap(({ name }) => plainName(name) || []);
}

/** Names a section's rules by their content, so that a hundred identical groups are compared once. */
function contentIds(): (section: Section | undefined) => string {
  const byText = new Map<string, number>();
  const byGroup = new Map<Group, number>();
  const idOf = (group: Group): number =>
    ensure(byGroup, group, () =>
      ensure(byText, group.rules.map(ruleText).sort().join("\n"), () => byText.size),
    );
  const bySet = new Map<RuleSet, string>();
  return (section) =>
    section
      ? ensure(bySet, section.ruleSet, () => section.ruleSet.groups.map(idOf).sort().join())
      : "";
}

/** A copy, since a policy would keep the matcher of each of thousands of sections. */
function rulesOf(section: Section | undefined): RuleSet {
  return new RuleSet(section?.ruleSet.groups ?? []);
}
