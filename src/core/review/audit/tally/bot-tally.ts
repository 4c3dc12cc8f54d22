import type { Identity } from "../../../bots/identify.js";
import { isRobotsPath } from "../../../robotstxt/path.js";
import type { Ruling } from "../../../site/decision.js";
import type { Visit } from "../../../site/visit.js";
import type { BotReport } from "../report.js";

const NOT_MODIFIED = 304;
const LONGEST_GAP = 3600;

/** What one machine has done so far. Nothing here may depend on the order of its requests. */
export class BotTally {
  #requests = 0;
  #disallowed = 0;
  #tooFast = 0;
  #boundByWildcard = false;
  #readRobotsTxt = false;
  #crawlDelay: number | undefined;
  readonly #responses = { logged: 0, redirects: 0, errors: 0 };
  #gaps: Uint16Array | undefined;
  #replayed = 0;
  #lastSecond = 0;

  constructor(public identity: Identity) {}

  add(status: number, { client, target }: Visit, { rule, crawlDelay }: Ruling): void {
    this.#requests++;
    this.#readRobotsTxt ||= isRobotsPath(target);
    this.#boundByWildcard ||= client.isCrawler && !client.bot?.ignoresWildcard;
    if (crawlDelay !== undefined) this.#crawlDelay = Math.max(crawlDelay, this.#crawlDelay ?? 0);
    if (status) this.#responses.logged++;
    if (status >= 400) this.#responses.errors++;
    else if (status >= 300 && status !== NOT_MODIFIED) this.#responses.redirects++;
    if (rule?.type === "disallow") this.#disallowed++;
  }

  /** Once all are added, it takes each of its requests again, in time order. */
  replay(time: number, isEarly: boolean): void {
    const second = Math.floor(time / 1000);
    this.#gaps ??= new Uint16Array(this.#requests - 1);
    const gap = Math.min(second - this.#lastSecond, LONGEST_GAP);
    if (this.#replayed > 0) this.#gaps[this.#replayed - 1] = gap;
    this.#replayed++;
    this.#lastSecond = second;
    if (isEarly) this.#tooFast++;
  }

  report(): Omit<BotReport, "brokenRules" | "sections" | "parameters"> {
    return {
      ...this.identity,
      boundByWildcard: this.#boundByWildcard,
      requests: this.#requests,
      readRobotsTxt: this.#readRobotsTxt,
      disallowed: this.#disallowed,
      crawlDelay: this.#crawlDelay,
      medianGap: this.#gaps?.sort()[Math.floor(this.#requests / 2) - 1],
      tooFast: this.#tooFast,
      responses: this.#responses,
    };
  }
}
