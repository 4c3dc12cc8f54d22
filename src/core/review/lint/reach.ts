import { groupBy } from "../../collections.js";
import { MAIN_ENGINES } from "../../config/compile/warnings/closed-site.js";
import { type Diagnostic, error, info, warning } from "../../diagnostic.js";
import { agentKey } from "../../robotstxt/agent.js";
import { type Rule, ruleText, type Sitemap } from "../../robotstxt/document.js";
import { closesByDefault, exampleOf, examplesOfBoth } from "../../robotstxt/example-path.js";
import { comparablePath, targetOf } from "../../robotstxt/path.js";
import { isWholeSite, patternsOf, readPattern } from "../../robotstxt/pattern.js";
import { closingRule } from "../../site/closing-rule.js";
import { PRODUCTION } from "../../site/environment.js";
import { bareHost } from "../../site/hosts.js";
import type { Policy } from "../../site/policy.js";
import { isPublicHost } from "../../site/public-host.js";
import { isNoindex } from "../../site/tags.js";
import { parseUrl } from "../../url.js";
import { show } from "../../wording.js";

/** Where common frameworks and site builders keep what a page needs to render. */
const ASSETS = [
  "/_next/static/chunks/main.js",
  "/_next/static/css/main.css",
  "/_nuxt/entry.js",
  "/_astro/main.css",
  "/_app/immutable/start.js",
  "/assets/main.js",
  "/assets/main.css",
  "/static/js/main.js",
  "/static/css/main.css",
  "/js/main.js",
  "/css/main.css",
  "/wp-content/themes/main/style.css",
];

/** Files that Google reads only where robots.txt lets it, and what is lost without each. */
const WELL_KNOWN = {
  "/.well-known/assetlinks.json": "an Android app, its links stop being verified",
  "/ads.txt": "ads, buyers can no longer check who may sell them",
  "/app-ads.txt": "an app with ads, buyers can no longer check who may sell them",
};

/** What frameworks and Vercel add to the URL of a script or a style, to tell its versions apart. */
const VERSIONS = ["?v=1", "?ver=1", "?dpl=1"];

/** These files are guesses, and `/a` starts like `/assets`, or `/app` like `/app-ads.txt`, by chance. */
const CHANCE_PREFIX = /^\/(?:[a-z]|app)\*?$/;

/** Things that search engines need to fetch, and may not. */
export function* lintReach(policy: Policy): Iterable<Diagnostic> {
  for (const sitemap of policy.sitemaps) yield* findUnreadSitemap(policy, sitemap);
  yield* findUnseenNoindex(policy);
  if (policy.hide) return;
  yield* findBlockedFavicon(policy);
  if (!closesByDefault(policy.index.follow("googlebot")?.ruleSet)) yield* findBlockedFiles(policy);
}

/** The rule that keeps a bot from a path. A site that is closed by mistake has a finding of its own. */
function blockerOf({ index, hide }: Policy, agent: string, path: string): Rule | undefined {
  const ruleSet = index.follow(agentKey(agent))?.ruleSet;
  const rule = ruleSet?.matchComparable(path);
  return rule?.type === "disallow" && (hide || !closingRule(ruleSet)) ? rule : undefined;
}

function* findUnreadSitemap(policy: Policy, { url, line }: Sitemap): Iterable<Diagnostic> {
  const { origin, environment, trace } = policy;
  if (!/^https?:\/\/[^/]/i.test(url)) {
    const message = `Crawlers ignore the sitemap ${show(url)}. Give its full URL, starting with https://.`;
    yield error("relative-sitemap", message, line);
    return;
  }
  const host = bareHost(parseUrl(url)?.hostname ?? "");
  if (environment === PRODUCTION && (!isPublicHost(host) || /[/.]undefined\b/.test(url))) {
    const fix = trace
      ? "Give the public URL. If it comes from a variable, check that this is set where robots.config.ts is loaded; YAML fills in none."
      : "Give the public URL, and check for a variable that was not set.";
    const message = `Crawlers cannot reach the sitemap ${show(url)}. ${fix}`;
    yield warning("private-sitemap", message, line);
  }
  if (origin && !url.startsWith(new URL("/", origin).href)) return;
  for (const engine of MAIN_ENGINES) {
    const rule = blockerOf(policy, engine, comparablePath(targetOf(url) ?? url));
    if (!rule) continue;
    const message = `${show(ruleText(rule))} stops ${engine} from reading the sitemap ${show(url)}. Add an Allow for it, or narrow the rule.`;
    yield warning("blocked-sitemap", message, rule.line);
  }
}

function* findBlockedFiles(policy: Policy): Iterable<Diagnostic> {
  const blocking = (path: string): Rule | undefined => {
    const rule = blockerOf(policy, "Googlebot", path);
    return CHANCE_PREFIX.test(rule?.path ?? "") ? undefined : rule;
  };
  // An Allow for one framework's files shows that the others are wrong guesses.
  const isOpened = (path: string): boolean => {
    const { allowed, rule } = policy.check("Googlebot", path);
    return allowed && !isWholeSite(rule?.path ?? "/");
  };
  const versioned = VERSIONS.flatMap((query) => ASSETS.map((asset) => asset + query));
  const kinds = [...groupBy(versioned, (path) => path.split(".").at(-1)).values()];
  for (const asset of [...ASSETS, ...kinds.filter((kind) => !kind.some(isOpened)).flat()]) {
    const rule = blocking(asset);
    if (!rule) continue;
    const message = `${show(ruleText(rule))} hides files such as ${asset} from Googlebot, which then ranks pages without their scripts and styles. Allow them.`;
    yield warning("blocked-assets", message, rule.line);
  }
  for (const [file, loss] of Object.entries(WELL_KNOWN)) {
    const rule = blocking(file);
    if (!rule) continue;
    const message = `${show(ruleText(rule))} closes ${file}. If the site has ${loss}. Add an Allow for that file.`;
    yield warning("blocked-well-known", message, rule.line);
  }
}

function findBlockedFavicon(policy: Policy): Diagnostic[] {
  const { allowed, rule } = policy.check("Googlebot-Image", "/favicon.ico");
  if (allowed || !rule || !policy.check("Googlebot", "/").allowed) return [];
  const message = `${show(ruleText(rule))} closes /favicon.ico to Googlebot-Image, so Google may list the site without its icon. Add an Allow for that file.`;
  return [info("blocked-favicon", message, rule.line)];
}

/**
 * Paths that have a noindex and are closed. Where the tag and the rule only cross, as `/*.pdf` and
 * `/cart` do, there may well be no such page, so that is a note.
 */
function* findUnseenNoindex(policy: Policy): Iterable<Diagnostic> {
  const { tags, index } = policy;
  for (const agent of new Set(tags.rules.flatMap(({ agent }) => agent ?? MAIN_ENGINES))) {
    const key = agentKey(agent);
    const closed = index.follow(key)?.ruleSet.rules.filter(({ type }) => type === "disallow") ?? [];
    const patterns = closed.flatMap(patternsOf);
    const tagged = tags.rules
      .filter(({ values }) => isNoindex(values))
      .flatMap(({ path }) => [path, ...tags.locales.map((locale) => `/${locale}${path}`)])
      .map(readPattern);
    const contained = [...tagged, ...patterns].map((pattern) => exampleOf(pattern));
    const crossing = tagged
      .flatMap((a) => patterns.flatMap((b) => examplesOfBoth(a, b)))
      // `/*.pdf$` and `/*?sort=` meet only where a query ends in a file's extension.
      .filter((path) => !/\?.*\.\w+$/.test(path));
    for (const [at, path] of [...contained, ...crossing].entries()) {
      const rule = isNoindex(tags.valuesFor(key, path)) && blockerOf(policy, agent, path);
      if (!rule) continue;
      const message = `${show(ruleText(rule))} stops crawlers from seeing the noindex on ${show(tags.noindexPattern(key, path))}, so a URL that matches both can still be listed. If the site has such URLs, allow them to be fetched.`;
      yield (at < contained.length ? warning : info)("unseen-noindex", message, rule.line);
    }
  }
}
