import { findBot } from "../../../bots/catalog.js";
import { type Diagnostic, warning } from "../../../diagnostic.js";
import { isWholeSite } from "../../../robotstxt/pattern.js";
import { PRODUCTION } from "../../../site/environment.js";
import { spellTagValues } from "../../../site/tag-header.js";
import { isNoindex, partsOf } from "../../../site/tags.js";
import { show } from "../../../wording.js";
import { type EffectiveConfig, placed } from "../../effective.js";
import { findRoutes } from "./route-syntax.js";

/** Of all its names, Google reads only these in an indexing rule. */
const READ_BY_GOOGLE = ["googlebot", "googlebot-news"];

/** Entries of `robotsTag` that will not do what they seem to. */
export function findTagWarnings({ name, robotsTag, own }: EffectiveConfig): Diagnostic[] {
  const findings = robotsTag.flatMap(({ value, at }) => [
    ...findRoutes(value.path, [...at, "path"]),
    ...placed(value.userAgent, [...at, "userAgent"]).flatMap(({ value: agent, at: path }) => {
      const key = agent.toLowerCase();
      if (findBot(key)?.operator !== "Google" || READ_BY_GOOGLE.includes(key)) return [];
      const message = `Google ignores an X-Robots-Tag for ${show(agent)}: it reads only Googlebot and Googlebot-News there. Use one of those, or close the path to ${show(agent)} in groups.`;
      return { ...warning("ignored-tag", message), path };
    }),
  ]);
  if (name === PRODUCTION) return [...findings, ...findHiddenSite(robotsTag)];
  if (!own.value.hide || !own.value.robotsTag) return findings;
  const message =
    "A hidden environment sends noindex, nofollow and nothing else, so these tags are not sent. Remove them.";
  return [...findings, { ...warning("ignored-tag", message), path: [...own.at, "robotsTag"] }];
}

/** A noindex on `/` is meant where another entry lifts it from some pages. */
function findHiddenSite(robotsTag: EffectiveConfig["robotsTag"]): Diagnostic[] {
  const entries = robotsTag.map(({ value, at }) => ({
    ...value,
    values: spellTagValues(value.value),
    at,
  }));
  if (entries.some(({ values }) => values.flatMap(partsOf).includes("index"))) return [];
  const message =
    "Every page gets noindex, so the site will drop out of search. If that is meant for staging, use an environment with hide.";
  return entries
    .filter(({ path, values }) => path.some(isWholeSite) && isNoindex(values))
    .filter(({ userAgent = ["*"] }) =>
      userAgent.some((name) => /^(?:\*|googlebot|bingbot)$/i.test(name)),
    )
    .map(({ at }) => ({ ...warning("site-closed", message), path: at }));
}
