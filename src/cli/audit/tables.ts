/** The report's tables and sentences, for the terminal and the page alike. */

import type { AuditReport, BotReport, Count } from "../../core/review/audit/report.js";
import { PRODUCTION } from "../../core/site/environment.js";
import { count, number } from "../../core/wording.js";

/** A row of headings, and then the others. */
export type Table<Cell = string> = readonly (readonly Cell[])[];

const UNBOUND_MARK = "†";

export function minuteOf(time: string): string {
  return time.slice(0, 16).replace("T", " ");
}

export function share(part: number, whole: number): string {
  if (whole === 0) return "-";
  return part > 0 && part < whole / 100 ? "<1%" : `${Math.round((100 * part) / whole)}%`;
}

const seconds = (amount: number | undefined): string =>
  amount === undefined ? "-" : `${amount} s`;

function gap(amount: number | undefined): string {
  if (amount === 0) return "under 1 s";
  if (amount === undefined || amount < 120) return seconds(amount);
  return amount < 3600 ? `${Math.floor(amount / 60)} min` : "1 h or more";
}

/** What the reader must know before trusting the figures. */
export function caveatsOf({ unreadableLines, withoutUserAgent, caveats }: AuditReport): string[] {
  return [
    unreadableLines > 0 && `${count(unreadableLines, "line")} could not be read as a request.`,
    withoutUserAgent > 0 && `${count(withoutUserAgent, "request")} had no User-Agent.`,
    ...caveats,
  ].filter((caveat) => caveat !== false);
}

export function categoryTable({ categories, requests: all }: AuditReport): Table {
  return [
    ["Category", "Bots", "Requests", "Of all traffic", "Disallowed (403)", "Too fast (429)"],
    ...categories.map(({ category, bots, requests, disallowed, tooFast }) => [
      category,
      number(bots),
      number(requests),
      share(requests, all),
      number(disallowed),
      number(tooFast),
    ]),
  ];
}

const BOT_COLUMNS: readonly (readonly [heading: string, cell: (bot: BotReport) => string])[] = [
  ["Bot", (bot) => (bot.boundByWildcard ? bot.name : `${bot.name} ${UNBOUND_MARK}`)],
  ["Category", (bot) => bot.category],
  ["Requests", (bot) => number(bot.requests)],
  ["Read robots.txt", (bot) => (bot.readRobotsTxt ? "yes" : "no")],
  ["Disallowed (403)", (bot) => number(bot.disallowed)],
  ["Delay", (bot) => seconds(bot.crawlDelay)],
  ["Median gap", (bot) => gap(bot.medianGap)],
  ["Too fast (429)", (bot) => number(bot.tooFast)],
];

export function botTable(bots: readonly BotReport[]): Table {
  return [
    BOT_COLUMNS.map(([heading]) => heading),
    ...bots.map((bot) => BOT_COLUMNS.map(([, cell]) => cell(bot))),
  ];
}

/** The key to the mark in `botTable`, if it has one. */
export function footnotesOf(bots: readonly BotReport[]): string[] {
  return bots.every((bot) => bot.boundByWildcard)
    ? []
    : [`${UNBOUND_MARK} The rules for * do not bind it. Only a group that names it does.`];
}

export function ruleTable(bots: readonly BotReport[]): Table {
  const rows = bots
    .flatMap(({ name, brokenRules }) => brokenRules.map((broken) => ({ name, ...broken })))
    .sort((a, b) => b.requests - a.requests)
    .map(({ name, rule, line, environment, requests }) => [
      name,
      rule,
      environment === PRODUCTION ? String(line) : `${line} (${environment})`,
      number(requests),
    ]);
  return [["Bot", "Rule broken", "Line", "Requests"], ...rows];
}

/** A row for each bot, in which `list` shows its sections and its parameters. */
export function destinationTable<T>(
  bots: readonly BotReport[],
  list: (counts: readonly Count[], requests: number) => T,
): Table<string | T> {
  return [
    ["Bot", "Top sections", "Top query parameters", "Errors", "Redirects"],
    ...bots.map(({ name, requests, sections, parameters, responses }) => [
      name,
      list(sections, requests),
      list(parameters, requests),
      share(responses.errors, responses.logged),
      share(responses.redirects, responses.logged),
    ]),
  ];
}
