import { presetNames } from "../../bots/catalog.js";
import { MAIN_ENGINES } from "../../config/compile/warnings/closed-site.js";
import { agentKey } from "../../robotstxt/agent.js";
import { ruleText } from "../../robotstxt/document.js";
import { comparablePath } from "../../robotstxt/path.js";
import type { Environment } from "../../site/environment.js";
import type { Tag } from "../../site/tag-header.js";
import { isNoindex, obeyedValues, restrictionsOf } from "../../site/tags.js";
import { listOf, show } from "../../wording.js";

/** What a deployed site answered for a page. */
export interface LivePage {
  /** Where the redirects ended. */
  readonly url: URL;
  /** Each URL that answered with a redirect. */
  readonly redirected: readonly URL[];
  readonly status: number;
  /** Where it points, if it is a redirect that was not followed. */
  readonly location: URL | undefined;
  readonly hasBody: boolean;
  readonly headerTags: readonly Tag[];
  readonly metaTags: readonly Tag[];
  readonly canonicals: readonly URL[];
  /** Its scripts and styles. */
  readonly assets: readonly URL[];
}

/** What a host is meant to be, and what it tells crawlers. */
export interface Intent {
  readonly isHidden: boolean;
  /** Its environment in the config. Without a config, this is `served`. */
  readonly meant: Environment;
  /** The robots.txt that it really serves. */
  readonly served: Environment;
  /** The environment that a URL is judged by, if it is on one of the site's own hosts. */
  environmentAt(url: URL): Environment | undefined;
}

/** Why a page is not as meant, or cannot be judged. */
export interface Fault {
  readonly code:
    | "site-noindex"
    | "site-untagged"
    | "lost-page"
    | "site-canonical"
    | "unread-page"
    | "blocked-assets";
  /** Goes after a count of pages. Pages with the same cause are reported together. */
  readonly cause: string;
}

const ENGINES = presetNames("search");

export const unread = (reason: string): Fault => ({
  code: "unread-page",
  cause: `could not be read (${reason})`,
});

export const isGone = ({ status }: LivePage): boolean => status === 404 || status === 410;

export const pathOf = ({ pathname, search }: URL): string => pathname + search;

const targetOf = (url: URL): string => comparablePath(pathOf(url));

/** The search engines that matter to a host, of those that its file lets fetch a page. */
export function enginesAllowed(url: URL, { isHidden, served }: Intent): string[] {
  const engines = isHidden ? ENGINES : MAIN_ENGINES;
  return engines.filter((engine) => served.check(engine, targetOf(url)).allowed);
}

/** The engines that the config, or else the file, lets index a page. */
export function enginesIndexing(url: URL, { meant }: Intent): string[] {
  return MAIN_ENGINES.filter((engine) => {
    const { allowed, robotsTag } = meant.inspect(engine, targetOf(url));
    return allowed && !hides([{ agent: undefined, values: robotsTag }], engine);
  });
}

/** Whether a crawler gets nothing of this host: it is asked to log in, or sent to another. */
export function isSealed({ status, location, url }: LivePage): boolean {
  return status === 401 || (location !== undefined && location.host !== url.host);
}

export function judgeHidden(page: LivePage, intent: Intent): Fault[] {
  const { url, status, headerTags, metaTags } = page;
  const isTagged = (engine: string) => hides([...headerTags, ...metaTags], engine);
  if (isSealed(page) || isGone(page) || enginesAllowed(url, intent).every(isTagged)) return [];
  const cause = "should be hidden, but may be fetched and had no noindex";
  return [status === 200 ? { code: "site-untagged", cause } : unread(`it answers ${status}`)];
}

/**
 * For a page that is not lost.
 *
 * @param engines Those that should index it.
 */
export function* judgeVisible(page: LivePage, engines: string[], intent: Intent): Iterable<Fault> {
  const { url, status, hasBody, headerTags, metaTags, assets } = page;
  if (status !== 200) return yield unread(`it answers ${status}`);
  const isHidden = engines.some((engine) => hides(headerTags, engine));
  if (!hasBody && !isHidden) return yield unread("it is empty");
  for (const [place, tags] of Object.entries({
    "X-Robots-Tag": headerTags,
    "a meta tag": metaTags,
  })) {
    if (!engines.some((engine) => hides(tags, engine))) continue;
    yield { code: "site-noindex", cause: `should be indexed, but had noindex in ${place}` };
  }
  yield* findLacking(page, intent.environmentAt(url) ?? intent.meant);
  const rule = assets
    .filter(({ host }) => host === url.host && engines.includes("Googlebot"))
    .map((asset) => intent.served.check("Googlebot", targetOf(asset)).rule)
    .find((each) => each?.type === "disallow");
  const cause = `had scripts or styles that ${rule && show(ruleText(rule))} closes to Googlebot`;
  if (rule) yield { code: "blocked-assets", cause };
}

/** The app may add values of its own, so only those that the config asks for are looked for. */
function findLacking({ url, headerTags, metaTags }: LivePage, { tags }: Environment): Fault[] {
  const keys = [...MAIN_ENGINES.map(agentKey), ...tags.rules.flatMap(({ agent }) => agent ?? [])];
  const lacking = keys.flatMap((key) => {
    const sent = restrictionsOf(obeyedValues([...headerTags, ...metaTags], key));
    return restrictionsOf(tags.valuesFor(key, targetOf(url))).filter(
      (value) => !sent.includes(value),
    );
  });
  const cause = `lacked the ${listOf([...new Set(lacking)])} that robotsTag asks for`;
  return lacking.length > 0 ? [{ code: "site-untagged", cause }] : [];
}

/** A date in `unavailable_after` that has passed does what `noindex` does. */
function hides(tags: readonly Tag[], engine: string): boolean {
  const values = obeyedValues(tags, agentKey(engine));
  const hasExpired = (value: string) =>
    Date.parse(value.split("unavailable_after:")[1] ?? "") < Date.now();
  return isNoindex(values) || values.some(hasExpired);
}
