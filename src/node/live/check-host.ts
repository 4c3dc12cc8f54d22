import { groupBy } from "../../core/collections.js";
import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import {
  enginesAllowed,
  type Fault,
  type Intent,
  judgePage,
  pathOf,
  unread,
} from "../../core/review/pages/live-page.js";
import { parse } from "../../core/site/parse.js";
import type { Policy } from "../../core/site/policy.js";
import { count, listOf, show } from "../../core/wording.js";
import { reasonOf } from "../read-file.js";
import type { OnProgress } from "../urls/read-urls.js";
import type { LiveFile } from "./file.js";
import { DEADLINE_MS, fetchPage } from "./page.js";
import { isOn } from "./sample.js";

/** Some pages that fail for one cause. */
export interface PageFailure extends Fault {
  readonly paths: readonly string[];
}

export interface HostReport {
  readonly url: string;
  readonly pagesRead: number;
  /** Whether it is meant to be hidden, and every page asks for a login. */
  readonly isBehindLogin: boolean;
  readonly failures: readonly PageFailure[];
}

const AT_ONCE = 4;
/** A host that fails this many pages is left alone, since it may be struggling. */
const MOST_UNREAD = 12;

/**
 * Reads the home page and some others of a deployed host, and holds each to what is meant. Of the
 * others, it skips those that no search engine may fetch.
 */
export async function checkHost(
  { live, policy: file = parse("") }: { live: LiveFile; policy?: Policy | undefined },
  intent: Intent,
  paths: readonly string[],
  onProgress?: OnProgress,
): Promise<HostReport> {
  const site = live.url;
  const urls = [...new Set(paths)]
    .map((path) => new URL(site.origin + path))
    .filter((url) => pathOf(url) === "/" || enginesAllowed(file, url, intent.isHidden).length > 0);
  // A hidden host's twin may be production.
  const follows = (url: URL) => (intent.isHidden ? url.host === site.host : isOn(site, url));
  const options = { deadline: DEADLINE_MS, publicOnly: live.isPublic, follows };
  const results: { faults: Fault[]; path: string; asksForLogin?: boolean }[] = [];
  let [done, unreadCount] = [0, 0];

  async function judge(url: URL) {
    if (unreadCount >= MOST_UNREAD) return { faults: [unread("too many others failed")] };
    try {
      const page = await fetchPage(url, options);
      return { faults: judgePage(page, intent, file), asksForLogin: page.asksForLogin };
    } catch (failure) {
      return { faults: [unread(reasonOf(failure))] };
    }
  }

  const queue = urls.entries();
  async function work(): Promise<void> {
    for (const [index, url] of queue) {
      const result = await judge(url);
      results[index] = { ...result, path: pathOf(url) };
      if (result.faults[0]?.code === "unread-page") unreadCount++;
      onProgress?.(++done / urls.length, site.host);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));

  const failed = results.flatMap(({ faults, path }) => faults.map((fault) => ({ fault, path })));
  return {
    url: site.origin,
    pagesRead: urls.length - unreadCount,
    isBehindLogin:
      intent.isHidden && results.length > 0 && results.every(({ asksForLogin }) => asksForLogin),
    failures: [...groupBy(failed, ({ fault }) => fault.cause).values()].map((alike) => ({
      ...alike[0].fault,
      paths: alike.map(({ path }) => path),
    })),
  };
}

const FIXES: Readonly<Record<Fault["code"], string>> = {
  "site-noindex":
    "If this is production, check its templates, its ROBOTS_ENV and the hosts of your hidden environments. If it is meant to be hidden, name its environment with --env.",
  "site-canonical": "Check the URL that the site is built with.",
  "site-untagged":
    "Check what answers for them: a CDN or a static file gets no header from your app.",
  "unread-page": 'What they tell crawlers is unknown. Let the User-Agent "robotsmith" fetch them.',
};

export function toDiagnostic({ code, cause, paths }: PageFailure, { url }: HostReport): Diagnostic {
  const message = `${count(paths.length, "page")} ${cause}: ${listOf(paths.map(show))}. ${FIXES[code]}`;
  return { ...(code === "unread-page" ? warning : error)(code, message), file: url };
}
