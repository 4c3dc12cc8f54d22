import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import { type Page, readPage, WEB_URL } from "../../core/review/pages/page.js";
import type { Policy } from "../../core/site/policy.js";
import { count, number, show } from "../../core/wording.js";
import { fileError, IoError } from "../read-file.js";
import { MOST_URLS } from "./harvest.js";
import { SourceHosts } from "./source-hosts.js";
import { UrlFile } from "./url-file.js";

const MOST_FILES = 50_000;
/** A site that is down would fail each of its sitemaps, and slowly. */
const MOST_FAILURES = 20;

/** @param share How much of the work is done, from 0 to 1. */
export type OnProgress = (share: number, note?: string) => void;

interface UrlSource {
  readonly name: string;
  readonly policy: Policy;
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
  readonly #hosts: SourceHosts;
  /** The files to read. An index adds to it while it is being read, and none comes twice. */
  readonly #queue = new Set<string>();
  readonly #listedByIndex = new Set<string>();
  readonly #sitemaps: string[] = [];

  constructor(
    private readonly from: string | true,
    { name, policy }: UrlSource,
    private readonly onProgress: OnProgress | undefined,
  ) {
    if (from === "-" && name === "stdin") {
      throw new Error("Only one of the source and the URLs can be standard input.");
    }
    this.#hosts = new SourceHosts(name, policy.site);
    if (from !== true) this.#queue.add(from);
    else this.#queueSitemaps(name, policy);
  }

  /** The sitemaps whose own URLs the source has a say in. Complete once the last batch is read. */
  get sitemaps(): Page[] {
    return this.#sitemaps
      .flatMap((url) => (WEB_URL.test(url) && readPage(url)) || [])
      .filter(({ host }) => this.#hosts.has(host));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Page[]> {
    yield* this.#readAll();
    this.findings.push(...this.#hosts.findings);
    if (this.count > 0) return;
    const nothing = error("no-urls", "No URL was found, so nothing was checked.");
    throw new IoError([...this.findings, nothing]);
  }

  #queueSitemaps(file: string, { sitemaps }: Policy): void {
    if (sitemaps.length === 0) {
      const message =
        "This names no sitemap. Give --urls the file or the URL of a sitemap or a list.";
      throw fileError(file, "no-urls", message);
    }
    for (const { url } of sitemaps) {
      // A stranger's robots.txt must not make us read a local file.
      if (WEB_URL.test(url)) {
        this.#queue.add(url);
      } else {
        const message = `The sitemap ${show(url)} is not a whole URL, so crawlers skip it, as this check did. Start it with "https://" and the host.`;
        this.findings.push({ ...error("invalid-sitemap", message), file });
      }
    }
  }

  async *#readAll(): AsyncGenerator<Page[]> {
    let done = 0;
    let failures = 0;
    for (const name of this.#queue) {
      if (this.#queue.size > MOST_FILES + 1)
        return this.#stop(`there are over ${number(MOST_FILES)} sitemaps`);
      if (failures === MOST_FAILURES)
        return this.#stop(`${MOST_FAILURES} sitemaps could not be read`);
      const file = new UrlFile(name);
      try {
        for await (const pages of file.pages()) {
          for (const page of pages) this.#hosts.note(page);
          this.count += pages.length;
          this.onProgress?.((done + file.share) / this.#queue.size, count(this.count, "URL"));
          if (pages.length > 0) yield pages;
          if (this.count > MOST_URLS) return this.#stop(`there are over ${number(MOST_URLS)} URLs`);
        }
      } finally {
        this.#finish(file);
      }
      done++;
      if (file.hasFailed) failures++;
    }
  }

  #finish({ name, isXml, findings, harvest }: UrlFile): void {
    this.findings.push(...findings);
    if (isXml || name !== this.from) this.#sitemaps.push(name);
    if (harvest.sitemaps.length > 0 && this.#listedByIndex.has(name)) {
      const message =
        "This index is listed in another, which search engines do not follow. List its sitemaps there.";
      this.findings.push({ ...warning("invalid-sitemap", message), file: name });
    }
    for (const url of harvest.sitemaps) {
      this.#queue.add(url);
      this.#listedByIndex.add(url);
    }
  }

  #stop(reason: string): void {
    const message = `The check stopped because ${reason}. The remaining URLs were not checked.`;
    this.findings.push(error("unreadable-urls", message));
  }
}
