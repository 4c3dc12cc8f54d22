import { crawls } from "../../core/bots/bot.js";
import { type AuditReport, type Count, totalsOf } from "../../core/review/audit/report.js";
import { count, number } from "../../core/wording.js";
import { formatTable, stdout } from "../terminal.js";
import {
  botTable,
  categoryTable,
  caveatsOf,
  destinationTable,
  footnotesOf,
  minuteOf,
  ruleTable,
  share,
  type Table,
} from "./tables.js";

const MOST_BOTS = 15;
const MOST_CRAWLERS = 6;
const MOST_RULES = 5;
const NAMES_IN_A_CELL = 2;
const LONGEST_NAME = 20;

/** The top of each table, for a terminal. */
export function auditSummary(report: AuditReport): string[] {
  const { bots, requests, from, to, notice } = report;
  const { dim, yellow } = stdout.colors;
  const totals = totalsOf(bots);
  const shown = bots.slice(0, MOST_BOTS);
  const crawlers = bots.filter(({ category }) => category === "unknown" || crawls(category));
  const rules = ruleTable(bots);
  const hidden = [
    bots.length > MOST_BOTS && count(bots.length - MOST_BOTS, "more bot"),
    rules.length > MOST_RULES + 1 && count(rules.length - MOST_RULES - 1, "more broken rule"),
  ].filter(Boolean);
  return [
    `${count(requests, "request")} from ${minuteOf(from)} to ${minuteOf(to)} UTC, ${number(totals.requests)} of them by bots.`,
    ...caveatsOf(report).map(yellow),
    ...block(categoryTable(report)),
    ...block(botTable(shown)),
    ...footnotesOf(shown).map(dim),
    ...block(destinationTable(crawlers.slice(0, MOST_CRAWLERS), listShares)),
    ...block(rules.slice(0, MOST_RULES + 1)),
    "",
    ...(hidden.length > 0 ? [`--html and --json list ${hidden.join(" and ")}.`] : []),
    `The guard would have refused ${count(totals.disallowed, "request")}, and with pace ${number(totals.tooFast)} more.`,
    dim(notice),
  ];
}

function block(table: Table): string[] {
  return table.length > 1 ? ["", ...formatTable(table)] : [];
}

function listShares(counts: readonly Count[], whole: number): string {
  const shares = counts.slice(0, NAMES_IN_A_CELL).map(({ name, requests }) => {
    const short = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name;
    return `${short} ${share(requests, whole)}`;
  });
  return shares.join(", ") || "-";
}
