import { detached } from "../../../collections.js";
import { type Rule, ruleText } from "../../../robotstxt/document.js";
import type { BotReport } from "../report.js";
import { busiestFirst } from "../report.js";
import { BoundedCounts } from "./bounded-counts.js";

const MOST_SHOWN = 10;
const MOST_PARAMETERS = 20;
const LONGEST_NAME = 80;
const SECTION = /^\/[^/?]*\/?/;

/** Counts where bots go, and which rules they break there. */
export class Destinations {
  /** A name is `/blog/` for a section, or `?sort` for a parameter. */
  readonly #names = new BoundedCounts<string>();
  readonly #broken = new BoundedCounts<Rule>();
  readonly #environments = new Map<Rule, string>();

  add(bot: object, target: string): void {
    const count = (name = "/") => this.#names.add(bot, name.slice(0, LONGEST_NAME), detached);
    count(SECTION.exec(target)?.[0]);
    const start = target.indexOf("?") + 1;
    if (start === 0) return;
    const pairs = target.slice(start).split("&", MOST_PARAMETERS).filter(Boolean);
    for (const name of new Set(pairs.map((pair) => `?${pair.split("=", 1)[0]}`))) count(name);
  }

  addBroken(bot: object, rule: Rule, environment: string): void {
    this.#broken.add(bot, rule);
    this.#environments.set(rule, environment);
  }

  get isPruned(): boolean {
    return this.#names.isPruned || this.#broken.isPruned;
  }

  report(bot: object): Pick<BotReport, "brokenRules" | "sections" | "parameters"> {
    const names = this.#names.of(bot).map(([name, requests]) => ({ name, requests }));
    names.sort(busiestFirst(({ name }) => name));
    const top = (mark: string) => names.filter(({ name }) => name[0] === mark).slice(0, MOST_SHOWN);
    const broken = this.#broken.of(bot).map(([rule, requests]) => {
      const environment = this.#environments.get(rule) ?? "";
      return { rule: ruleText(rule), line: rule.line, environment, requests };
    });
    return {
      brokenRules: broken.sort(
        busiestFirst((each) => `${each.environment} ${each.rule} ${each.line}`),
      ),
      sections: top("/"),
      parameters: top("?").map(({ name, requests }) => ({ name: name.slice(1), requests })),
    };
  }
}
