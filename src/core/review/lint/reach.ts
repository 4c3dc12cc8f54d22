import { MAIN_ENGINES } from "../../config/compile/warnings/closed-site.js";
import { type Diagnostic, error, warning } from "../../diagnostic.js";
import { type Rule, ruleText, type Sitemap } from "../../robotstxt/document.js";
import { closesByDefault, exampleOf } from "../../robotstxt/example-path.js";
import { targetOf } from "../../robotstxt/path.js";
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

/** These files are guesses, and `/a` starts like `/assets`, or `/app` like `/app-ads.txt`, by chance. */
const CHANCE_PREFIX = /^\/(?:[a-z]|app)\*?$/;

/** Things that search engines need to fetch, and may not. */
export function* lintReach(policy: Policy): Iterable<Diagnostic> {
  for (const sitemap of policy.sitemaps) yield* findUnreadSitemap(policy, sitemap);
  yield* findUnseenNoindex(policy);
  if (policy.hide || closesByDefault(policy.index.follow("googlebot")?.ruleSet)) return;
  yield* findBlockedFiles(policy);
}

/** The rule that keeps a bot from a URL. A site that is closed by mistake has a finding of its own. */
function blockerOf(policy: Policy, agent: string, url: string): Rule | undefined {
  const { allowed, rule } = policy.check(agent, targetOf(url) ?? url);
  if (allowed) return undefined;
  return !policy.hide && closingRule(policy.index.follow(agent.toLowerCase())?.ruleSet)
    ? undefined
    : rule;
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
    yield warning(
      "private-sitemap",
      `Crawlers cannot reach the sitemap ${show(url)}. ${fix}`,
      line,
    );
  }
  if (origin && !url.startsWith(new URL("/", origin).href)) return;
  for (const engine of MAIN_ENGINES) {
    const rule = blockerOf(policy, engine, url);
    if (!rule) continue;
    const message = `${show(ruleText(rule))} stops ${engine} from reading the sitemap ${show(url)}. Add an Allow for it, or narrow the rule.`;
    yield warning("blocked-sitemap", message, rule.line);
  }
}

function* findBlockedFiles(policy: Policy): Iterable<Diagnostic> {
  const blocking = (path: string): Rule | undefined => {
    const { allowed, rule } = policy.check("Googlebot", path);
    return allowed || CHANCE_PREFIX.test(rule?.path ?? "") ? undefined : rule;
  };
  for (const asset of ASSETS) {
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

function* findUnseenNoindex(policy: Policy): Iterable<Diagnostic> {
  for (const { path, pattern, agent = "Googlebot", values } of policy.tags.rules) {
    const example = exampleOf(pattern, "x");
    if (!isNoindex(values) || !isNoindex(policy.robotsTag(agent, example))) continue;
    const rule = blockerOf(policy, agent, example);
    if (!rule) continue;
    const message = `${show(ruleText(rule))} stops crawlers from seeing the noindex on ${show(path)}, so those URLs can still be listed. Allow them to be fetched.`;
    yield warning("unseen-noindex", message, rule.line);
  }
}
