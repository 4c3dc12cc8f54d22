import type { Identity } from "../../../bots/identify.js";
import { ensure } from "../../../collections.js";
import { fnv1a } from "../../../hash.js";
import { type memoryPacer, paceKey } from "../../../http/pace.js";
import { type Rule, ruleText } from "../../../robotstxt/document.js";
import { isRobotsPath } from "../../../robotstxt/path.js";
import type { Ruling } from "../../../site/decision.js";
import type { Visit } from "../../../site/visit.js";
import type { LogEntry } from "../formats/entry.js";
import type { BotReport } from "../report.js";
import { busiestFirst } from "./ranking.js";
import type { Timeline } from "./timeline.js";

type Pacer = ReturnType<typeof memoryPacer>;

const NOT_MODIFIED = 304;
const LONGEST_GAP = 3600;

/** What one machine has done so far. Nothing here may depend on the order of its requests. */
export class BotTally {
  /** A tool has a row only if the rules bind it, the catalog has it, or it read robots.txt. */
  hasRow = false;
  /** Whether it had a delay that the log's clock is too coarse to check. */
  hasUncheckedDelay = false;
  #boundByWildcard = false;
  #readRobotsTxt = false;
  #crawlDelay: number | undefined;
  readonly #responses = { logged: 0, redirects: 0, errors: 0 };
  readonly #broken = new Map<Rule, { environment: string; requests: number }>();
  /** The time of each request that has been judged. */
  readonly #allowed: number[] = [];
  readonly #refused: number[] = [];
  /** Logs are seldom in time order, so the requests that a delay applies to are judged at the end. */
  readonly #pacedByDelay = new Map<number, { times: number[]; budgets: number[] }>();

  constructor(public identity: Identity) {}

  add(entry: LogEntry, { client, target }: Visit, environment: string, ruling: Ruling): void {
    const { time, isPrecise, address = "", host, status = 0 } = entry;
    const { rule, crawlDelay, enforcedDelay: delay } = ruling;
    this.#readRobotsTxt ||= isRobotsPath(target);
    this.#boundByWildcard ||= client.isCrawler && !client.bot?.ignoresWildcard;
    if (crawlDelay !== undefined) this.#crawlDelay = Math.max(crawlDelay, this.#crawlDelay ?? 0);
    if (status) this.#responses.logged++;
    if (status >= 400) this.#responses.errors++;
    else if (status >= 300 && status !== NOT_MODIFIED) this.#responses.redirects++;

    if (rule?.type === "disallow") {
      ensure(this.#broken, rule, () => ({ environment, requests: 0 })).requests++;
      this.#refused.push(time);
    } else if (delay && (delay >= 1 || isPrecise)) {
      const paced = ensure(this.#pacedByDelay, delay, () => ({ times: [], budgets: [] }));
      paced.times.push(time);
      // A key has an address in it, and a log can have millions, so only its hash is kept.
      paced.budgets.push(fnv1a(paceKey(client, address, host)));
    } else {
      // In whole seconds, a bot that keeps a delay of 0.1 s would seem to make ten requests at once.
      if (delay) this.hasUncheckedDelay = true;
      this.#allowed.push(time);
    }
  }

  /** Judges its pace, and puts its requests on the timeline. Call it once. */
  finish(pacer: Pacer, timeline: Timeline): Omit<BotReport, "sections" | "parameters"> {
    const disallowed = this.#refused.length;
    for (const [delay, { times, budgets }] of this.#pacedByDelay) {
      const timeOf = (at: number): number => times[at] ?? 0;
      for (const at of [...times.keys()].sort((a, b) => timeOf(a) - timeOf(b))) {
        const isEarly = pacer(String(budgets[at]), delay, timeOf(at)) > 0;
        (isEarly ? this.#refused : this.#allowed).push(timeOf(at));
      }
    }
    for (const time of this.#allowed) timeline.add(time, this.hasRow ? "allowed" : "others");
    for (const time of this.#refused) timeline.add(time, "refused");
    return {
      ...this.identity,
      boundByWildcard: this.#boundByWildcard,
      requests: this.#allowed.length + this.#refused.length,
      readRobotsTxt: this.#readRobotsTxt,
      disallowed,
      brokenRules: [...this.#broken]
        .map(([rule, broken]) => ({ rule: ruleText(rule), line: rule.line, ...broken }))
        .sort(busiestFirst(({ rule, line, environment }) => `${environment} ${rule} ${line}`)),
      crawlDelay: this.#crawlDelay,
      medianGap: medianGap(this.#allowed.concat(this.#refused)),
      tooFast: this.#refused.length - disallowed,
      responses: this.#responses,
    };
  }
}

function medianGap(times: readonly number[]): number | undefined {
  const seconds = new Uint32Array(times.length).map((_, at) => (times[at] ?? 0) / 1000).sort();
  const gaps = seconds.slice(1).map((next, at) => Math.min(next - (seconds[at] ?? 0), LONGEST_GAP));
  return gaps.sort()[Math.floor((gaps.length - 1) / 2)];
}
