import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import { type Page, WEB_URL } from "../../core/review/pages/page.js";
import type { Policy } from "../../core/site/policy.js";
import { count, number, show } from "../../core/wording.js";
import { fileError, IoError } from "../read-file.js";
import { FLAWS, MOST_ENTRIES, MOST_URLS } from "./entries.js";
import { hostOf, SourceHosts } from "./source-hosts.js";
import { UrlFile } from "./url-file.js";

/** A site that is down would fail each of its sitemaps, and slowly. */
const MOST_FAILURES = 20;
const TEXT_SITEMAP = /sitemap[^/\\]*\.txt(?:\.gz)?$/i;

/** @param share How much of the work is done, from 0 to 1. */
export type OnProgress = (share: number, note?: string) => void;

interface UrlSource {
  readonly name: string;
  readonly policy: Policy;
  /** Whether it is a live site that answered from a public address. */
  readonly isPublic?: boolean | undefined;
}

/**
 * The pages of a list, a spreadsheet or a sitemap, in batches that are never empty.
 *
 * @param from A file, `-` or a URL; or `true` for the sitemaps that the source names.
 */
export function readUrls(from: string | true, source: UrlSource, onProgress?: OnProgress): UrlList {
  return new UrlList(from, source, onProgress);
}

/** Can be read once. It throws only if it finds no page at all; any other trouble is a finding. */
class UrlList implements AsyncIterable<Page[]> {
  count = 0;
  /** Complete once the last batch is read. An error among them means that pages went unchecked. */
  readonly findings: Diagnostic[] = [];
  /** The sitemaps whose own URLs the source has a say in. Complete once the last batch is read. */
  readonly sitemaps: Page[] = [];
  readonly #hosts: SourceHosts;
  /** The files to read, by name. An index adds to it while it is being read, and none comes twice. */
  readonly #queue = new Map<string, UrlFile>();
  readonly #listedByIndex = new Set<string>();
  /** Whether the source names the sitemap that the reading starts from. */
  readonly #isNamed: boolean;

  constructor(
    from: string | true,
    { name: file, policy, isPublic }: UrlSource,
    private readonly onProgress: OnProgress | undefined,
  ) {
    if (from === "-" && file === "stdin") {
      throw new Error("Only one of the source and the URLs can be standard input.");
    }
    if (from === true && policy.sitemaps.length === 0) {
      throw fileError(file, "no-urls", "This names no sitemap. Give --urls a sitemap or a list.");
    }
    this.#hosts = new SourceHosts(file, policy.site);
    this.#isNamed = from === true || policy.sitemaps.some(({ url }) => url === from);
    if (from !== true) {
      this.#queue.set(from, new UrlFile(from, false, this.#isNamed || TEXT_SITEMAP.test(from)));
      return;
    }
    for (const { url } of policy.sitemaps) {
      const message = `The sitemap ${show(url)} ${FLAWS.relative.message}`;
      // A stranger's robots.txt must not make us read a local file.
      if (WEB_URL.test(url)) this.#queue.set(url, new UrlFile(url, isPublic));
      else this.findings.push({ ...FLAWS.relative, message, file });
    }
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Page[]> {
    const limit = yield* this.#readAll();
    const stopped = `The check stopped because ${limit}. The remaining URLs were not checked.`;
    if (limit) this.findings.push(error("unreadable-urls", stopped));
    for (const { name: url, isSitemap } of this.#queue.values()) {
      const host = hostOf(url);
      if (isSitemap && host && this.#hosts.has(host)) this.sitemaps.push({ url, host });
    }
    this.findings.push(...this.#hosts.findings);
    if (this.count > 0) return;
    const nothing = error("no-urls", "No URL was found, so nothing was checked.");
    throw new IoError([...this.findings, nothing]);
  }

  /** Returns the limit that stopped it, if one did. */
  async *#readAll(): AsyncGenerator<Page[], string | undefined> {
    let done = 0;
    let failures = 0;
    for (const file of this.#queue.values()) {
      if (this.#queue.size > MOST_ENTRIES + 1)
        return `there are over ${number(MOST_ENTRIES)} sitemaps`;
      if (failures === MOST_FAILURES) return `${MOST_FAILURES} sitemaps could not be read`;
      const servedBy = hostOf(file.name);
      let first: Page | undefined;
      let listsOwnPage = false;
      for await (const pages of file.pages()) {
        first ??= pages[0];
        listsOwnPage ||= pages.some(({ host }) => this.#hosts.mayList(servedBy, host));
        for (const { host } of pages) this.#hosts.note(host);
        this.count += pages.length;
        this.onProgress?.((done + file.share) / this.#queue.size, count(this.count, "URL"));
        if (pages.length > 0) yield pages;
        if (this.count > MOST_URLS) break;
      }
      if (file.isSitemap && first && !listsOwnPage) {
        file.report(this.#hosts.foreignSitemap(first.host, this.#isNamed));
      }
      this.#follow(file);
      this.findings.push(...file.findings);
      if (this.count > MOST_URLS) return `there are over ${number(MOST_URLS)} URLs`;
      done++;
      if (file.hasFailed) failures++;
    }
    return undefined;
  }

  #follow(index: UrlFile): void {
    if (index.sitemaps.length > 0 && this.#listedByIndex.has(index.name)) {
      const message = "Search engines do not follow an index in an index. List its sitemaps there.";
      index.report(warning("invalid-sitemap", message));
    }
    for (const url of index.sitemaps.splice(0)) {
      if (!this.#queue.has(url)) this.#queue.set(url, new UrlFile(url, index.isPublic));
      this.#listedByIndex.add(url);
    }
  }
}
