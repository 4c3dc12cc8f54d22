import { presetNames } from "../../bots/catalog.js";
import { MAIN_ENGINES } from "../../config/compile/warnings/closed-site.js";
import { agentKey } from "../../robotstxt/agent.js";
import { bareHost } from "../../site/hosts.js";
import type { Policy } from "../../site/policy.js";
import { isPublicHost } from "../../site/public-host.js";
import type { Tag } from "../../site/tag-header.js";
import { isNoindex, obeyedValues, restrictionsOf } from "../../site/tags.js";
import { listOf, show } from "../../wording.js";

/** What a deployed site answered for a page. */
export interface LivePage {
  /** Where the redirects ended. */
  readonly url: URL;
  readonly status: number;
  /** Where it points, if it is a redirect that was not followed. */
  readonly location: URL | undefined;
  readonly asksForLogin: boolean;
  readonly headerTags: readonly Tag[];
  readonly metaTags: readonly Tag[];
  readonly canonicals: readonly URL[];
}

/** What a host is meant to be, and what it tells crawlers. */
export interface Intent {
  readonly isHidden: boolean;
  /** Its environment, if a config is at hand. Without one, a visible host's pages should be indexed. */
  readonly policy: Policy | undefined;
  /** The robots.txt that it really serves. */
  readonly file: Policy;
}

/** Why some pages are not as meant, or cannot be judged. */
export interface Fault {
  readonly code: "site-noindex" | "site-canonical" | "site-untagged" | "unread-page";
  /** Goes after a count of pages. Pages with the same cause are reported together. */
  readonly cause: string;
}

const ENGINES = presetNames("search");

export const unread = (reason: string): Fault => ({
  code: "unread-page",
  cause: `could not be read (${reason})`,
});

/** The search engines that matter to a host, of those that its file lets fetch a page. */
export function enginesAllowed(url: URL, { isHidden, file }: Intent): string[] {
  return (isHidden ? ENGINES : MAIN_ENGINES).filter(
    (engine) => file.check(engine, url.href).allowed,
  );
}

export function judgePage(page: LivePage, intent: Intent): Fault[] {
  const { isHidden, policy } = intent;
  const { status, location, asksForLogin } = page;
  if (asksForLogin) return isHidden ? [] : [unread("it asks for a login")];
  if (location) {
    // A redirect has nothing to index, but on a visible host it must lead to another visible one.
    const target =
      location.hostname !== page.url.hostname && policy?.site.hosts.findNamed(location.host);
    const isSound = isHidden ? location.host !== page.url.host : target && !target.hide;
    return isSound ? [] : [unread(`it redirects to ${show(location.origin)} and no page`)];
  }
  // The app's own 404 has its headers. A firewall's refusal or a proxy's error does not.
  const isGone = status === 404 || status === 410;
  if (status >= 300 && !isGone) return [unread(`it answers ${status}`)];
  if (isHidden) return isGone ? [] : findUntagged(page, intent);
  return [...findHiding(page, policy), ...(isGone ? [] : findLacking(page, policy))];
}

function findUntagged({ url, headerTags, metaTags }: LivePage, intent: Intent): Fault[] {
  const isTagged = (engine: string) => hides([...headerTags, ...metaTags], engine);
  const cause = "should be hidden, but may be fetched and had no noindex";
  return enginesAllowed(url, intent).every(isTagged) ? [] : [{ code: "site-untagged", cause }];
}

function* findHiding(page: LivePage, policy: Policy | undefined): Iterable<Fault> {
  const { url, headerTags, metaTags, canonicals } = page;
  const engines = MAIN_ENGINES.filter((engine) => {
    const { allowed = true, robotsTag = [] } = policy?.inspect(engine, pathOf(url)) ?? {};
    return allowed && !hides([{ agent: undefined, values: robotsTag }], engine);
  });
  for (const [place, tags] of [
    ["X-Robots-Tag", headerTags],
    ["a meta tag", metaTags],
  ] as const) {
    if (!engines.some((engine) => hides(tags, engine))) continue;
    yield { code: "site-noindex", cause: `should be indexed, but had noindex in ${place}` };
  }
  const canonical = canonicals.find(
    ({ host }) =>
      host !== url.host && (policy?.site.forHost(host).hide || !isPublicHost(bareHost(host))),
  );
  if (canonical && engines.length > 0) {
    const cause = `should be indexed, but had a canonical link to ${show(canonical.host)}, which is hidden or private`;
    yield { code: "site-canonical", cause };
  }
}

/** The app may add values of its own, so only those that the config asks for are looked for. */
function findLacking({ url, headerTags, metaTags }: LivePage, policy: Policy | undefined): Fault[] {
  const agents = [
    ...MAIN_ENGINES,
    ...(policy?.tags.rules.flatMap(({ agent }) => agent ?? []) ?? []),
  ];
  const lacking = agents.flatMap((agent) => {
    const sent = restrictionsOf(obeyedValues([...headerTags, ...metaTags], agentKey(agent)));
    return restrictionsOf(policy?.robotsTag(agent, pathOf(url)) ?? []).filter(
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

/** A whole URL would have its host pick the environment, which for a preview is not the one meant. */
export function pathOf({ pathname, search }: URL): string {
  return pathname + search;
}
