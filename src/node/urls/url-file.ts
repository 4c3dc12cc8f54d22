import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import { type Page, WEB_URL } from "../../core/review/pages/page.js";
import { count, number } from "../../core/wording.js";
import { fetchUrl } from "../http-client.js";
import { type Input, openInput, PIECE_SIZE, readText } from "../open-input.js";
import { reasonOf } from "../read-file.js";
import { Entries, MOST_ENTRIES } from "./entries.js";
import { findLayout, LIST } from "./layout.js";
import { SitemapParser } from "./sitemap.js";
import { TableParser } from "./table.js";

/** Both limits count bytes after unzipping. The second is that of sitemaps.org. */
const MOST_BYTES = 2 ** 30;
const MOST_SITEMAP_BYTES = 50 * 2 ** 20;

/** One list, spreadsheet or sitemap: a file, `-` or a URL. What goes wrong becomes a finding. */
export class UrlFile extends Entries {
  /** How much of it has been read, from 0 to 1. */
  share = 0;
  /** Whether a public address answered, so that the sitemaps it lists must be public too. */
  isPublic = false;
  hasFailed = false;

  constructor(
    readonly name: string,
    private readonly publicOnly?: boolean,
    isSitemap = true,
    private readonly deadline = 30_000,
  ) {
    super(isSitemap);
  }

  override get findings(): Diagnostic[] {
    const file = this.name === "-" ? "stdin" : this.name;
    return super.findings.map((finding) => ({ ...finding, file }));
  }

  async *pages(): AsyncGenerator<Page[]> {
    try {
      yield* this.#read(WEB_URL.test(this.name) ? await this.#fetch() : openInput(this.name));
    } catch (failure) {
      this.hasFailed = true;
      const part = this.count > 0 ? `past the first ${count(this.count, "URL")}` : "the file";
      this.report(error("unreadable-urls", `Cannot read ${part}: ${reasonOf(failure)}.`));
    }
    yield this.batch.splice(0);
  }

  async *#read(input: Input): AsyncGenerator<Page[]> {
    let parser: SitemapParser | TableParser | undefined;
    let bytes = 0;
    for await (const piece of readText(input, (share) => (this.share = share))) {
      parser ??= this.#parserFor(piece);
      bytes += Buffer.byteLength(piece);
      if (bytes > MOST_BYTES) throw new Error("it is over the limit of 1 GiB");
      parser.write(piece);
      yield this.batch.splice(0);
    }
    parser?.end();
    if (this.count + this.sitemaps.length === 0) {
      this.report(warning("no-urls", "The file lists no URL."));
    } else if (this.isSitemap && (this.count > MOST_ENTRIES || bytes > MOST_SITEMAP_BYTES)) {
      const message = `Search engines refuse a sitemap of over ${number(MOST_ENTRIES)} URLs or 50 MiB. Split it, and list the parts in an index.`;
      this.report(warning("invalid-sitemap", message));
    }
  }

  async #fetch(): Promise<Input> {
    const options = { deadline: this.deadline, publicOnly: this.publicOnly };
    const { status, headers, body, location, isPublic } = await fetchUrl(
      new URL(this.name),
      options,
    );
    this.isPublic = isPublic;
    if (status < 300) return { bytes: body, size: Number(headers["content-length"] ?? 0) };
    body.destroy();
    throw new Error(location ? "it redirects too often" : `the site answers ${status}`);
  }

  #parserFor(head: string): SitemapParser | TableParser {
    if (head.slice(0, 64).includes("\0")) {
      throw new Error('it is a workbook, a zip or UTF-16, not UTF-8 text. Save it as "CSV UTF-8"');
    }
    if (/^\s*<(?:!doctype )?html/i.test(head)) {
      throw new Error("it is a web page. To follow a site's own sitemaps, give --urls no value");
    }
    if (/^\s*</.test(head)) return new SitemapParser(this);
    const lines = head.replace(/\r\n?/g, "\n");
    const sample = head.length < PIECE_SIZE ? lines : lines.slice(0, lines.lastIndexOf("\n"));
    return new TableParser(this.isSitemap ? LIST : findLayout(sample, this), this);
  }
}
