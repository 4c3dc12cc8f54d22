import { ensure, groupBy } from "../../core/collections.js";
import { type Diagnostic, error } from "../../core/diagnostic.js";
import { pathOf } from "../../core/review/pages/live-page.js";
import { spread, takeInTurn } from "../../core/review/pages/spread.js";
import { parseUrl } from "../../core/url.js";
import { show } from "../../core/wording.js";
import { UrlFile } from "../urls/url-file.js";
import { isOn } from "./hosts.js";

const MOST_PAGES = 50;
const MOST_SITEMAPS = 20;

export interface Sample {
  readonly paths: readonly string[];
  readonly findings: readonly Diagnostic[];
}

/** The path of each of some paths and URLs that is on one of these sites. */
export function pathsOn(sites: readonly URL[], urls: readonly string[]): string[] {
  return urls.flatMap((text) => {
    const url = parseUrl(text);
    if (!url) return text.startsWith("/") ? text : [];
    return sites.some((site) => isOn(site, url)) ? pathOf(url) : [];
  });
}

/**
 * Some pages from a site's sitemaps. An index leads only to sitemaps on its own host.
 *
 * @param origin The site that the sitemaps are written for. What they name there is read from `site`.
 * @param publicOnly Set where a public site named the sitemaps, and not the owner.
 */
export async function sampleSitemaps(
  sitemaps: readonly string[],
  site: URL,
  origin = site,
  publicOnly = false,
): Promise<Sample> {
  const moved = (url: string): string => {
    const [path] = pathsOn([origin], [url]);
    return path ? site.origin + path : url;
  };
  const queue = new Map(sitemaps.map(moved).map((url) => [url, new UrlFile(url, publicOnly)]));
  const [urls, findings]: [string[], Diagnostic[]] = [[], []];
  let foreign: string | undefined;
  let read = 0;
  for (const [name, file] of queue) {
    if (read++ === MOST_SITEMAPS) break;
    for await (const pages of file.pages()) for (const { url } of pages) urls.push(url);
    findings.push(...file.findings);
    const isFollowed = (url: string) => pathsOn([site, new URL(name)], [url]).length > 0;
    const listed = file.sitemaps.map(moved);
    foreign ??= listed.find((url) => !isFollowed(url));
    // `products-1.xml` to `products-90.xml` are one section.
    const sections = groupBy(listed.filter(isFollowed), (url) => url.replace(/\d+/g, ""));
    for (const url of takeInTurn(sections.values(), MOST_SITEMAPS)) {
      ensure(queue, url, () => new UrlFile(url, file.isPublic));
    }
  }
  const paths = spread([...new Set(pathsOn([site, origin], urls))], MOST_PAGES);
  foreign ??= urls[0];
  if (paths.length === 0 && foreign) {
    const message = `The sitemaps list nothing of this site, but URLs such as ${show(foreign)}. Correct the base URL that they are built with.`;
    findings.push({ ...error("foreign-sitemap", message), file: site.origin });
  }
  return { paths, findings };
}
