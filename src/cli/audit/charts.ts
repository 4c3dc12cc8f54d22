import type { Count, TimelineReport, Totals } from "../../core/review/audit/report.js";
import { count, number } from "../../core/wording.js";
import { type Html, html } from "./html.js";
import { minuteOf } from "./tables.js";

const SERIES = [
  ["refused", "Bots that the guard would refuse"],
  ["allowed", "Bots within the rules"],
  ["others", "People"],
] as const;

const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(2)}%`;

export function timeChart({ steps, stepSeconds }: TimelineReport): Html {
  const peak = Math.max(...steps.map(({ others, allowed, refused }) => others + allowed + refused));
  const columns = steps.map((step) => {
    const title = `${minuteOf(step.start)}: ${number(step.refused)} refused, ${number(step.allowed)} allowed, ${number(step.others)} others`;
    return html`<div title="${title}">${SERIES.map(([key]) => html`<i class="${key}" style="height:${percent(step[key], peak)}"></i>`)}</div>`;
  });
  const ticks = new Set(
    [steps[0], steps[steps.length >> 1], steps.at(-1)].map((step) => minuteOf(step?.start ?? "")),
  );
  return html`<p class="axis"><span class="legend">${SERIES.map(([key, label]) => html`<span><i class="${key}"></i>${label}</span>`)}</span>
<span>Peak: ${count(peak, "request")} in ${duration(stepSeconds)}</span></p>
<div class="columns" role="img" aria-label="Requests over time">${columns}</div>
<p class="axis">${[...ticks].map((tick) => html`<span>${tick}</span>`)}</p>`;
}

/** Takes the busiest first. */
export function barChart(rows: readonly (Count & Totals)[]): Html {
  const most = rows[0]?.requests ?? 1;
  const bars = rows.map(({ name, requests, disallowed, tooFast }) => {
    const bar = (key: string, amount: number) =>
      html`<i class="${key}" style="width:${percent(amount, most)}"></i>`;
    const refused = disallowed + tooFast;
    return html`<span>${name}</span><div>${bar("refused", refused)}${bar("allowed", requests - refused)}</div><span>${number(requests)}</span>`;
  });
  return bars.length > 0 ? html`<div class="bars">${bars}</div>` : html`<p>None.</p>`;
}

function duration(seconds: number): string {
  if (seconds < 3600) return count(seconds / 60, "minute");
  return seconds < 86_400 ? count(seconds / 3600, "hour") : count(seconds / 86_400, "day");
}
