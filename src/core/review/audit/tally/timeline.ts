import { ensure } from "../../../collections.js";
import type { TimelineReport, Traffic } from "../report.js";

const MINUTE = 60_000;
const MOST_STEPS = 120;
/** In minutes: one, ten, an hour, six hours, a day, a week, and on by fours. */
const STEP_WIDTHS = [1, 10, 60, 360, 1440, 10_080, 40_320, 161_280, 645_120];

const noTraffic = (): Traffic => ({ others: 0, allowed: 0, refused: 0 });

/** Counts requests by the minute, and reports them in steps that suit the log's span. */
export class Timeline {
  first = Number.POSITIVE_INFINITY;
  last = Number.NEGATIVE_INFINITY;
  readonly #minutes = new Map<number, Traffic>();

  add(time: number, kind: keyof Traffic): void {
    this.first = Math.min(this.first, time);
    this.last = Math.max(this.last, time);
    ensure(this.#minutes, Math.floor(time / MINUTE), noTraffic)[kind]++;
  }

  report(): TimelineReport {
    const fits = (minutes: number) => this.last - this.first <= minutes * MINUTE * MOST_STEPS;
    const width = (STEP_WIDTHS.find(fits) ?? 1) * MINUTE;
    const start = this.first - (this.first % width);
    const steps = Array.from({ length: (this.last - start) / width + 1 }, (_, index) => ({
      start: new Date(start + index * width).toISOString(),
      ...noTraffic(),
    }));
    for (const [minute, traffic] of this.#minutes) {
      const step = steps[Math.floor((minute * MINUTE - start) / width)] ?? noTraffic();
      for (const kind of ["others", "allowed", "refused"] as const) step[kind] += traffic[kind];
    }
    return { stepSeconds: width / 1000, steps };
  }
}
