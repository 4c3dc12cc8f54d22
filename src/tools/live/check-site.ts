import { groupBy } from "../../core/collections.js";
import { siteOf } from "../../core/config/compile/compile.js";
import type { RobotsConfig } from "../../core/config/schema/types.js";
import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import {
  enginesAllowed,
  type Fault,
  type Intent,
  pathOf,
} from "../../core/review/pages/live-page.js";
import type { Page } from "../../core/review/pages/page.js";
import { ROBOTS_PATH } from "../../core/robotstxt/path.js";
import { PRODUCTION } from "../../core/site/environment.js";
import { parse } from "../../core/site/parse.js";
import { count, listOf, show } from "../../core/wording.js";
import type { Source } from "../sources/source.js";
import type { OnProgress } from "../urls/read-urls.js";
import type { LiveFile } from "./file.js";
import { planFromConfig, planFromFile, planFromList } from "./plan.js";
import { isUnread, readPages } from "./read-pages.js";
import type { Sample } from "./sample.js";

export interface SiteOptions {
  readonly config?: RobotsConfig | undefined;
  /** What the site should serve. Without a config, any but production says that it should be hidden. */
  readonly environment?: string | undefined;
  /** The pages to read, in place of those that we would choose. */
  readonly listed?: readonly Page[] | undefined;
  readonly onProgress?: OnProgress | undefined;
}

export interface HostSummary {
  readonly url: string;
  readonly environment: string | undefined;
  readonly pagesRead: number;
  /** Whether it should be hidden, and every page asks for a login. */
  readonly isBehindLogin: boolean;
}

/** Some pages are not what they should be, for one cause. */
export interface PageChange extends Fault {
  readonly kind: "page";
  readonly agents: readonly [];
  readonly environments: readonly string[];
  readonly paths: readonly string[];
}

export interface SiteReport {
  readonly host: HostSummary;
  /** How the pages differ from the config. Without one, their faults are among the findings. */
  readonly changes: readonly PageChange[];
  readonly findings: readonly Diagnostic[];
}

const FIXES: Readonly<Record<Fault["code"], string>> = {
  "site-noindex":
    "If this is production, check its templates, its ROBOTS_ENV and the hosts of your hidden environments. If it is meant to be hidden, name its environment with --env.",
  "site-canonical": "Check the URL that the site is built with.",
  "site-untagged":
    "Check what answers for them: a CDN or a static file gets no header from your app.",
  "unread-page": 'What they tell crawlers is unknown. Let the User-Agent "robotsmith" fetch them.',
};

/** Looks at the pages of a source that is a live site. For any other source, it gives nothing. */
export async function checkSite(
  { live, policy: served }: Source,
  options: SiteOptions,
): Promise<SiteReport | undefined> {
  const { config, environment, onProgress } = options;
  const name = environment || PRODUCTION;
  const policy = config && siteOf(config).named(name);
  const isHidden = policy ? policy.hide !== undefined : name !== PRODUCTION;
  // A site that refuses us the file may be hidden behind a login, which its pages show.
  const file = served ?? (isHidden && live?.state === "refused" ? parse("") : undefined);
  // A file at another path is a copy, and the site that holds it is not the one that it is about.
  if (!file || live?.url.pathname !== ROBOTS_PATH) return undefined;

  const intent = { isHidden, policy, file };
  const plan = await choosePages(live, intent, options);
  const urls = [...new Set(plan.paths)]
    .map((path) => new URL(live.url.origin + path))
    .filter((url) => pathOf(url) === "/" || enginesAllowed(url, intent).length > 0);
  const results = await readPages(urls, live, intent, onProgress);

  const failed = results.flatMap(({ url, faults }) => faults.map((fault) => ({ fault, url })));
  const [changes, findings]: [PageChange[], Diagnostic[]] = [[], [...plan.findings]];
  for (const alike of groupBy(failed, ({ fault }) => fault.cause).values()) {
    const failure = { ...alike[0].fault, paths: alike.map(({ url }) => pathOf(url)) };
    if (!config || failure.code === "unread-page") findings.push(toDiagnostic(failure, live.url));
    else changes.push({ kind: "page", agents: [], environments: [name], ...failure });
  }
  const pagesRead = results.filter((result) => !isUnread(result)).length;
  const isBehindLogin = isHidden && pagesRead > 0 && results.every((each) => each.asksForLogin);
  return {
    host: { url: live.url.origin, environment, pagesRead, isBehindLogin },
    changes,
    findings,
  };
}

async function choosePages(
  live: LiveFile,
  { policy, file }: Intent,
  { config, listed }: SiteOptions,
): Promise<Sample> {
  if (listed) return planFromList(listed, live.url, policy);
  return config && policy
    ? planFromConfig(config, policy, live.url)
    : planFromFile(file.sitemaps, live);
}

function toDiagnostic(
  { code, cause, paths }: Fault & Pick<PageChange, "paths">,
  site: URL,
): Diagnostic {
  const message = `${count(paths.length, "page")} ${cause}: ${listOf(paths.map(show))}. ${FIXES[code]}`;
  return { ...(code === "unread-page" ? warning : error)(code, message), file: site.origin };
}
