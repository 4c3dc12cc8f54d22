import { type AuditReport, type Count, totalsOf } from "../../core/review/audit/report.js";
import { count, number } from "../../core/wording.js";
import { barChart, timeChart } from "./charts.js";
import { Html, html } from "./html.js";
import { STYLE, UNFOLDED_ROWS } from "./style.js";
import {
  botTable,
  caveatsOf,
  destinationTable,
  footnotesOf,
  minuteOf,
  ruleTable,
  share,
  type Table,
} from "./tables.js";

export const GENERATOR = '<meta name="generator" content="robotsmith audit">';

const CHARTED_BOTS = 12;
const NAMES_IN_A_CELL = 3;

/** One page with no script and nothing to fetch, which its own policy then holds it to. */
export function auditPage(report: AuditReport): string {
  const { bots, categories, from, to, requests, notice, timeline } = report;
  const totals = totalsOf(bots);
  const figures = [
    [requests, "requests"],
    [totals.requests, `by ${count(bots.length, "bot")}`],
    [totals.disallowed, "broke a rule"],
    [totals.tooFast, "outran a delay"],
  ] as const;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
${new Html(GENERATOR)}
<title>Crawler audit</title>
${STYLE}
<h1>Crawler audit</h1>
<p>${minuteOf(from)} to ${minuteOf(to)} UTC. ${caveatsOf(report).join(" ")}</p>
<p>${notice}</p>
<div class="figures">${figures.map(([amount, label]) => html`<div><b>${number(amount)}</b>${label}</div>`)}</div>
<section><h2>Traffic over time</h2>${timeChart(timeline)}</section>
<div class="pair">
<section><h2>Traffic by category</h2>${barChart(categories.map((each) => ({ ...each, name: each.category })))}</section>
<section><h2>Traffic by bot</h2>${barChart(bots.slice(0, CHARTED_BOTS))}</section>
</div>
<section class="destinations"><h2>Where they go</h2>${foldedTable(destinationTable(bots, listShares))}</section>
<section class="rules"><h2>Rules broken</h2>${foldedTable(ruleTable(bots))}</section>
<section><h2>Who obeys</h2>${table(botTable(bots))}${footnotesOf(bots).map((note) => html`<p>${note}</p>`)}</section>
</html>
`.markup;
}

function listShares(counts: readonly Count[], whole: number): Html {
  const item = ({ name, requests }: Count) =>
    html`<span><code>${name}</code> ${share(requests, whole)}</span> `;
  return html`${counts.slice(0, NAMES_IN_A_CELL).map(item)}`;
}

/** The style sheet hides the later rows for as long as the `details` below them is closed. */
function foldedTable(rows: Table<Html | string>): Html {
  const hidden = rows.length - 1 - UNFOLDED_ROWS;
  return html`${table(rows)}${hidden > 0 ? html`<details><summary>${count(hidden, "more row")}</summary></details>` : ""}`;
}

function table([headings = [], ...rows]: Table<Html | string>): Html {
  if (rows.length === 0) return html`<p>None.</p>`;
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>\n`);
  return html`<table><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr>\n${body}</table>`;
}
