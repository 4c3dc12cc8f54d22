import { groupBy } from "../../collections.js";
import { MAIN_ENGINES } from "../../config/compile/warnings/closed-site.js";
import { type Diagnostic, error, info, warning } from "../../diagnostic.js";
import { agentKey } from "../../robotstxt/agent.js";
import { closingRule } from "../../robotstxt/closing-rule.js";
import { type Rule, ruleText, type Sitemap } from "../../robotstxt/document.js";
import { closesByDefault, exampleOf, examplesOfBoth } from "../../robotstxt/example-path.js";
import { comparablePath, targetOf } from "../../robotstxt/path.js";
import { isWholeSite, patternsOf, readPattern } from "../../robotstxt/pattern.js";
import type { Environment } from "../../site/environment.js";
import { PRODUCTION } from "../../site/environment.js";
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
export function* lintReach(environment: Environment): Iterable<Diagnostic> {
  for (const sitemap of environment.document.sitemaps)
    yield* findUnreadSitemap(environment, sitemap);
  yield* findUnseenNoindex(environment);
  if (environment.hide) return;
  yield* findBlockedFavicon(environment);
  if (!closesByDefault(environment.index.follow("googlebot")?.ruleSet))
    yield* findBlockedFiles(environment);
}

/** The rule that keeps a bot from a path. A site that is closed by mistake has a finding of its own. */
function blockerOf({ index, hide }: Environment, agent: string, path: string): Rule | undefined {
  const ruleSet = index.follow(agentKey(agent))?.ruleSet;
  const rule = ruleSet?.matchComparable(path);
  return rule?.type === "disallow" && (hide || !closingRule(ruleSet)) ? rule : undefined;
}

function* findUnreadSitemap(
  environment: Environment,
  { url, line }: Sitemap,
): Iterable<Diagnostic> {
  const { origin, name } = environment;
  if (!/^https?:\/\/[^/]/i.test(url)) {
    const message = `Crawlers ignore the sitemap ${show(url)}. Give its full URL, starting with https://.`;
    yield error("relative-sitemap", message, line);
    return;
  }
  const host = parseUrl(url)?.host ?? "";
  if (name === PRODUCTION && (!isPublicHost(host) || /[/.]undefined\b/.test(url))) {
    const message = `Crawlers cannot reach the sitemap ${show(url)}. Give the public URL, and check for a variable that was not set.`;
    yield warning("private-sitemap", message, line);
  }
  if (origin && !url.startsWith(new URL("/", origin).href)) return;
  for (const engine of MAIN_ENGINES) {
    const rule = blockerOf(environment, engine, comparablePath(targetOf(url) ?? url));
    if (!rule) continue;
    const message = `${show(ruleText(rule))} stops ${engine} from reading the sitemap ${show(url)}. Add an Allow for it, or narrow the rule.`;
    yield warning("blocked-sitemap", message, rule.line);
  }
}

function* findBlockedFiles(environment: Environment): Iterable<Diagnostic> {
  const blocking = (path: string): Rule | undefined => {
    const rule = blockerOf(environment, "Googlebot", path);
    return CHANCE_PREFIX.test(rule?.path ?? "") ? undefined : rule;
  };
  // An Allow for one framework's files shows that the others are wrong guesses.
  const isOpened = (path: string): boolean => {
    const { allowed, rule } = environment.check("Googlebot", path);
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

function findBlockedFavicon(environment: Environment): Diagnostic[] {
  const { allowed, rule } = environment.check("Googlebot-Image", "/favicon.ico");
  if (allowed || !rule || !environment.check("Googlebot", "/").allowed) return [];
  const message = `${show(ruleText(rule))} closes /favicon.ico to Googlebot-Image, so Google may list the site without its icon. Add an Allow for that file.`;
  return [info("blocked-favicon", message, rule.line)];
}

/**
 * Paths that have a noindex and are closed. Where the tag and the rule only cross, as `/*.pdf` and
 * `/cart` do, there may well be no such page, so that is a note.
 */
function* findUnseenNoindex(environment: Environment): Iterable<Diagnostic> {
  const { tags, index } = environment;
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
      const rule = isNoindex(tags.valuesFor(key, path)) && blockerOf(environment, agent, path);
      if (!rule) continue;
      const message = `${show(ruleText(rule))} stops crawlers from seeing the noindex on ${show(tags.noindexPattern(key, path))}, so a URL that matches both can still be listed. If the site has such URLs, allow them to be fetched.`;
      yield (at < contained.length ? warning : info)("unseen-noindex", message, rule.line);
    }
  }
}
