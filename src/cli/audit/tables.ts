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

function gap(seconds: number | undefined): string {
  if (seconds === undefined) return "-";
  if (seconds < 120) return seconds === 0 ? "under 1 s" : `${seconds} s`;
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min` : "1 h or more";
}

/** What the reader must know before trusting the figures. */
export function caveatsOf(report: AuditReport): string[] {
  const { hasPeople, unreadableLines, withoutUserAgent, caveats } = report;
  return [
    !hasPeople && "A log of the guard's has no people, and no tools that the rules do not bind.",
    unreadableLines > 0 && `${count(unreadableLines, "line")} could not be read as a request.`,
    withoutUserAgent > 0 && `${count(withoutUserAgent, "request")} had no User-Agent.`,
    ...caveats,
  ].filter((caveat) => caveat !== false);
}

/** @param columns Each heading, with the function that gives its cell. */
function tableOf<Row, Cell>(rows: readonly Row[], columns: Record<string, (row: Row) => Cell>) {
  const cells = Object.values(columns);
  return [Object.keys(columns), ...rows.map((row) => cells.map((cell) => cell(row)))];
}

export function categoryTable({ categories, requests, hasPeople }: AuditReport): Table {
  return tableOf(categories, {
    Category: (row) => row.category,
    Bots: (row) => number(row.bots),
    Requests: (row) => number(row.requests),
    ...(hasPeople && { "Of all traffic": (row) => share(row.requests, requests) }),
    "Disallowed (403)": (row) => number(row.disallowed),
    "Too fast (429)": (row) => number(row.tooFast),
  });
}

export function botTable(bots: readonly BotReport[]): Table {
  return tableOf(bots, {
    Bot: (bot) => (bot.boundByWildcard ? bot.name : `${bot.name} ${UNBOUND_MARK}`),
    Category: (bot) => bot.category,
    Requests: (bot) => number(bot.requests),
    "Read robots.txt": (bot) => (bot.readRobotsTxt ? "yes" : "no"),
    "Disallowed (403)": (bot) => number(bot.disallowed),
    Delay: (bot) => (bot.crawlDelay === undefined ? "-" : `${bot.crawlDelay} s`),
    "Median gap": (bot) => gap(bot.medianGap),
    "Too fast (429)": (bot) => number(bot.tooFast),
  });
}

/** The key to the mark in `botTable`, if it has one. */
export function footnotesOf(bots: readonly BotReport[]): string[] {
  return bots.every((bot) => bot.boundByWildcard)
    ? []
    : [
        `${UNBOUND_MARK} The rules for * do not bind it. To close it, give a group its name as userAgent.`,
      ];
}

export function ruleTable(bots: readonly BotReport[]): Table {
  const rows = bots
    .flatMap(({ name, brokenRules }) => brokenRules.map((broken) => ({ name, ...broken })))
    .sort((a, b) => b.requests - a.requests);
  return tableOf(rows, {
    Bot: (row) => row.name,
    "Rule broken": (row) => row.rule,
    Line: (row) => `${row.line}${row.environment === PRODUCTION ? "" : ` (${row.environment})`}`,
    Requests: (row) => number(row.requests),
  });
}

/** A row for each bot, in which `list` shows its sections and its parameters. */
export function destinationTable<T>(
  bots: readonly BotReport[],
  list: (counts: readonly Count[], requests: number) => T,
): Table<string | T> {
  return tableOf<BotReport, string | T>(bots, {
    Bot: (bot) => bot.name,
    "Top sections": (bot) => list(bot.sections, bot.requests),
    "Top query parameters": (bot) => list(bot.parameters, bot.requests),
    Errors: ({ responses }) => share(responses.errors, responses.logged),
    Redirects: ({ responses }) => share(responses.redirects, responses.logged),
  });
}
