import { groupBy } from "../../core/collections.js";
import { type Diagnostic, placeOf } from "../../core/diagnostic.js";
import type { Change } from "../../core/review/diff/diff.js";
import { WILDCARD } from "../../core/robotstxt/agent.js";
import { PRODUCTION } from "../../core/site/environment.js";
import { count, listOf, number } from "../../core/wording.js";
import { type BotEffects, EFFECTS, type Effect, type PageEffects } from "./pages.js";
import type { Style } from "./styles.js";

const MOST_SECTIONS = 20;
const MOST_ITEMS = 50;
const MOST_NAMES = 25;

const VERBS: Readonly<Record<Effect, string>> = {
  closed: "closed",
  deindexed: "de-indexed",
  opened: "opened",
  reindexed: "no longer noindex",
};

/** The changes under the bots and environments that they concern. Each section ends in a blank line. */
export function formatChanges(changes: readonly Change[], style: Style): string[] {
  const sections = [...groupBy(changes, (change) => headingOf(change, style))];
  const hidden = sections.slice(MOST_SECTIONS).flatMap(([, some]) => some);
  return [
    ...sections.slice(0, MOST_SECTIONS).flatMap(([heading, some]) => {
      const items = some.slice(0, MOST_ITEMS).map((change) => formatChange(change, style));
      const rest = some.length > MOST_ITEMS ? [more(some.length - MOST_ITEMS)] : [];
      return section(heading, [...items, ...rest], style);
    }),
    ...(hidden.length > 0 ? [more(hidden.length), ""] : []),
  ];
}

export function formatPages({ total, hasTags, bots }: PageEffects, style: Style): string[] {
  const itemsOf = (bot: BotEffects): string[] =>
    EFFECTS.filter((effect) => bot[effect].count > 0).map((effect) => {
      const examples = bot[effect].examples.map(style.quote).join(", ");
      return `${number(bot[effect].count)} ${VERBS[effect]} ${style.aside(`(for example ${examples})`)}`;
    });
  const none = hasTags ? "None is closed or de-indexed." : "None is closed.";
  return bots.flatMap((bot) => {
    const items = itemsOf(bot);
    const heading = `Of ${count(total, "page")}, for ${nameOf(bot.agent, style)}`;
    return section(heading, items.length > 0 ? items : [none], style);
  });
}

export function formatNotes(diagnostics: readonly Diagnostic[], style: Style): string[] {
  const items = diagnostics.slice(0, MOST_ITEMS).map((each) => {
    const texts = [placeOf(each), each.message].filter(Boolean).map(style.quote);
    return `${each.severity} ${each.code}: ${texts.join(" ")}`;
  });
  return items.length > 0 ? section("Notes", items, style) : [];
}

function section(heading: string, items: readonly string[], style: Style): string[] {
  return [...style.heading(heading), ...items.map(style.item), ""];
}

function more(amount: number): string {
  return `And ${number(amount)} more; --json lists all.`;
}

function headingOf({ agents, environments }: Change, style: Style): string {
  if (environments.length === 0) return "Environments";
  const names = agents.map((agent) => nameOf(agent, style));
  const who = listOf(names, MOST_NAMES) || "Whole site";
  const isPlain = environments.every((name) => name === PRODUCTION);
  return isPlain ? who : `${who}, in ${listOf(environments.map(style.quote), MOST_NAMES)}`;
}

function nameOf(agent: string, { quote }: Style): string {
  return agent === WILDCARD ? `${quote(agent)} (every bot without a group)` : quote(agent);
}

function formatChange(change: Change, { label, quote, aside }: Style): string {
  const example = (text: string): string => aside(`(for example ${quote(text)})`);
  if ("example" in change) {
    return `${label(change.kind)} ${quote(change.path)} ${example(change.example)}`;
  }
  const { before, after, at } = change;
  const texts = [before, after].flatMap((text) => (text ? quote(text) : [])).join(" -> ");
  const what = `${label(before && after ? "changed" : after ? "added" : "removed")} ${texts}`;
  return at ? `${what} ${example(at)}` : what;
}
