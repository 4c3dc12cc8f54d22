import type { Client } from "../../../bots/client.js";
import type { Identity } from "../../../bots/identify.js";
import { ensure } from "../../../collections.js";
import { paceKey } from "../../../http/pace.js";
import { type Rule, ruleText } from "../../../robotstxt/document.js";
import { isRobotsPath } from "../../../robotstxt/path.js";
import type { Ruling } from "../../../site/decision.js";
import type { Policy } from "../../../site/policy.js";
import type { Visit } from "../../../site/visit.js";
import type { LogEntry } from "../formats/entry.js";
import type { BotReport, Responses } from "../report.js";
import { busiestFirst } from "./ranking.js";
import { type Replay, RequestTimes } from "./request-times.js";

const NOT_MODIFIED = 304;

/** What one machine has done so far. Nothing here may depend on the order of its requests. */
export class BotTally {
  /** A tool has a row only if the rules bind it, the catalog has it, or it read robots.txt. */
  hasRow = false;
  /** Whether it had a delay that the log's clock is too coarse to check. */
  hasUncheckedDelay = false;
  #identity: Identity;
  #boundByWildcard = false;
  #readRobotsTxt = false;
  #crawlDelay: number | undefined;
  readonly #responses: Responses = { logged: 0, redirects: 0, errors: 0 };
  readonly #broken = new Map<Rule, { environment: string; requests: number }>();
  readonly #times = new RequestTimes();

  constructor(identity: Identity) {
    this.#identity = identity;
  }

  add(entry: LogEntry, { client, target }: Visit, policy: Policy, ruling: Ruling): void {
    const { rule, crawlDelay } = ruling;
    this.#readRobotsTxt ||= isRobotsPath(target);
    this.#boundByWildcard ||= client.isCrawler && !client.bot?.ignoresWildcard;
    if (crawlDelay !== undefined) this.#crawlDelay = Math.max(crawlDelay, this.#crawlDelay ?? 0);
    this.#countStatus(entry.status);
    if (rule?.type === "disallow") {
      ensure(this.#broken, rule, () => ({ environment: policy.environment, requests: 0 }))
        .requests++;
      this.#times.add(entry.time, "refused");
    } else {
      this.#addAllowed(entry, client, ruling.enforcedDelay);
    }
  }

  /** Of several spellings of a name, the first in the alphabet stands. */
  offer(identity: Identity): void {
    if (identity.name < this.#identity.name) this.#identity = identity;
  }

  summarize(replay: Replay): Omit<BotReport, "sections" | "parameters"> {
    const brokenRules = [...this.#broken]
      .map(([rule, broken]) => ({ rule: ruleText(rule), line: rule.line, ...broken }))
      .sort(busiestFirst(({ rule, line, environment }) => `${environment} ${rule} ${line}`));
    return {
      ...this.#identity,
      boundByWildcard: this.#boundByWildcard,
      requests: this.#times.count,
      readRobotsTxt: this.#readRobotsTxt,
      disallowed: brokenRules.reduce((sum, { requests }) => sum + requests, 0),
      brokenRules,
      crawlDelay: this.#crawlDelay,
      medianGap: this.#times.medianGap(),
      tooFast: this.#times.replay(replay),
      responses: this.#responses,
    };
  }

  #addAllowed(entry: LogEntry, client: Client, delay: number | undefined): void {
    const { time, isPrecise, address = "", host } = entry;
    // In whole seconds, a bot that keeps a delay of 0.1 s seems to make ten requests at once.
    const isTooFine = delay !== undefined && delay < 1 && !isPrecise;
    this.hasUncheckedDelay ||= isTooFine;
    if (!delay || isTooFine) this.#times.add(time, "allowed");
    else this.#times.add(time, delay, paceKey(client, address, host));
  }

  #countStatus(status: number | undefined): void {
    if (!status) return;
    this.#responses.logged++;
    if (status >= 400) this.#responses.errors++;
    else if (status >= 300 && status !== NOT_MODIFIED) this.#responses.redirects++;
  }
}
