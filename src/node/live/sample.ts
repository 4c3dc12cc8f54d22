import { groupBy } from "../../core/collections.js";
import { type Diagnostic, error } from "../../core/diagnostic.js";
import { pathOf } from "../../core/review/pages/live-page.js";
import { spread, takeInTurn } from "../../core/review/pages/spread.js";
import { bareHost, twinOf } from "../../core/site/hosts.js";
import { parseUrl } from "../../core/url.js";
import { show } from "../../core/wording.js";
import { UrlFile } from "../urls/url-file.js";

const MOST_PAGES = 50;
const MOST_SITEMAPS = 20;

export interface Sample {
  readonly paths: readonly string[];
  readonly findings: readonly Diagnostic[];
}

/** Whether a URL is on a site, in either scheme and with or without `www`. */
export function isOn(site: URL, { hostname, port }: URL): boolean {
  const host = bareHost(site.hostname);
  return port === site.port && [host, twinOf(host)].includes(bareHost(hostname));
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
 */
export async function sampleSitemaps(
  sitemaps: readonly string[],
  site: URL,
  origin: URL,
  isPublic: boolean,
): Promise<Sample> {
  const onSite = (url: string): string =>
    pathsOn([origin], [url]).map((path) => site.origin + path)[0] ?? url;
  const queue = new Set(sitemaps.map(onSite));
  const [urls, findings]: [string[], Diagnostic[]] = [[], []];
  let read = 0;
  for (const name of queue) {
    if (read++ === MOST_SITEMAPS) break;
    const file = new UrlFile(name, isPublic);
    for await (const pages of file.pages()) for (const { url } of pages) urls.push(url);
    findings.push(...file.findings);
    const listed = file.sitemaps
      .map(onSite)
      .filter((url) => pathsOn([site, new URL(name)], [url]).length > 0);
    // `products-1.xml` to `products-90.xml` are one section.
    const sections = groupBy(listed, (url) => url.replace(/\d+/g, ""));
    for (const url of takeInTurn(sections.values(), MOST_SITEMAPS)) queue.add(url);
  }
  const paths = spread([...new Set(pathsOn([site, origin], urls))], MOST_PAGES);
  if (paths.length === 0 && urls[0]) {
    const message = `The sitemaps list no page of this site, but pages such as ${show(urls[0])}, which crawlers do not take for yours. Check the URL that they are built from.`;
    findings.push({ ...error("foreign-sitemap", message), file: site.origin });
  }
  return { paths, findings };
}
