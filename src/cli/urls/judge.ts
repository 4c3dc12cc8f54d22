import { ensure } from "../../core/collections.js";
import { type Diagnostic, info, placeOf } from "../../core/diagnostic.js";
import { type Page, policyFor } from "../../core/review/pages/page.js";
import { type Rule, ruleText } from "../../core/robotstxt/document.js";
import { PRODUCTION } from "../../core/site/environment.js";
import type { Policy, Verdict } from "../../core/site/policy.js";
import { isNoindex } from "../../core/site/tags.js";
import { requireTarget } from "../../core/site/target.js";
import type { Source } from "../../node/sources/source.js";

export interface Result extends Verdict {
  readonly url: string;
  readonly agent: string;
  readonly environment: string;
  /** Where the deciding rule is written. */
  readonly place: string | undefined;
  /** `null` if the source is no config, and so says nothing of headers. */
  readonly noindex: boolean | null;
  /** The setting that asks for noindex. */
  readonly noindexBy: string | undefined;
}

/** Says what one bot meets on a page, and where the source asks for it. */
export class Judge {
  readonly #places = new Map<Rule, string>();

  constructor(
    private readonly source: Source & { policy: Policy },
    private readonly agent: string,
  ) {}

  resultOf(page: Page): Result {
    const { source, agent } = this;
    const { url } = page;
    const policy = policyFor(source.policy.site, page);
    const verdict = policy.check(agent, url);
    const noindex = source.isConfig ? isNoindex(policy.robotsTag(agent, url)) : null;
    return {
      url,
      agent,
      environment: policy.environment,
      ...verdict,
      place: verdict.rule && this.#placeOf(verdict.rule, policy),
      noindex,
      noindexBy: noindex ? this.#settingOf(url, policy) : undefined,
    };
  }

  #placeOf(rule: Rule, { trace }: Policy): string {
    return ensure(this.#places, rule, () => {
      const { line } = rule;
      return placeOf(
        this.source.locate({ ...info("usage", "", line), path: trace?.paths[line - 1] }),
      );
    });
  }

  #settingOf(url: string, policy: Policy): string {
    if (policy.hide) return `hide: ${policy.hide}`;
    const key = policy.index.keyOfAgent(this.agent);
    return `robotsTag: ${policy.tags.noindexPattern(key, requireTarget(url))}`;
  }
}

export function ruleOf({ rule, place }: Result): string {
  return rule ? `"${ruleText(rule)}" at ${place}` : "";
}

export function noindexOf({ noindexBy, environment }: Result): string {
  return `"${noindexBy}"${environment === PRODUCTION ? "" : ` in the environment "${environment}"`}`;
}

/** Pages are never fetched, so only a config can tell which of them are noindex. */
export function findBlindSpots({ isConfig, locate }: Source): Diagnostic[] {
  const message =
    "Only the rules of robots.txt were checked. A page that they allow may still have a noindex header or meta tag. If the site has a robotsmith config, give that as the source to check its headers too.";
  return isConfig ? [] : [locate(info("noindex-unknown", message))];
}
