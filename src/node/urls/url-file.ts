import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import { type Page, WEB_URL } from "../../core/review/pages/page.js";
import { count } from "../../core/wording.js";
import { type Input, openInput, peek, readText } from "../open-input.js";
import { reasonOf } from "../read-file.js";
import { Harvest, type Parser } from "./harvest.js";
import { findLayout } from "./layout.js";
import { SitemapParser } from "./sitemap.js";
import { TableParser } from "./table.js";

/** Counted after it is unzipped. */
const MOST_SIZE = 2 ** 30;
const SAMPLE_SIZE = 64 * 1024;
const DEADLINE_MS = 30_000;

/** One list, spreadsheet or sitemap: a file, `-` or a URL. What goes wrong becomes a finding. */
export class UrlFile {
  readonly harvest = new Harvest();
  /** How much of it has been read, from 0 to 1. */
  share = 0;
  isXml = false;
  hasFailed = false;

  constructor(
    readonly name: string,
    private readonly deadline = DEADLINE_MS,
  ) {}

  get findings(): Diagnostic[] {
    const file = this.name === "-" ? "stdin" : this.name;
    return this.harvest.findings.map((finding) => ({ ...finding, file }));
  }

  async *pages(): AsyncGenerator<Page[]> {
    const { harvest } = this;
    try {
      yield* this.#read();
      if (harvest.count + harvest.sitemaps.length === 0) {
        harvest.report(warning("no-urls", "The file lists no URL."));
      }
    } catch (failure) {
      this.hasFailed = true;
      const reason = reasonOf(failure);
      const message =
        harvest.count > 0
          ? `Cannot read past the first ${count(harvest.count, "URL")}: ${reason}. The rest were not checked.`
          : `Cannot read the file: ${reason}.`;
      harvest.report(error("unreadable-urls", message));
    }
    yield harvest.take();
  }

  async *#read(): AsyncGenerator<Page[]> {
    const input = WEB_URL.test(this.name) ? await this.#fetch() : openInput(this.name);
    const text = readText(input, (size) => {
      if (input.size > 0) this.share = Math.min(1, this.share + size / input.size);
    });
    const { head, all } = await peek(text, SAMPLE_SIZE);
    let parser: Parser | undefined;
    let size = 0;
    for await (const piece of all) {
      parser ??= this.#parserFor(head.join(""));
      size += piece.length;
      if (size > MOST_SIZE) throw new Error("it is over the limit of 1 GiB");
      parser.write(piece);
      yield this.harvest.take();
    }
    parser?.end();
  }

  async #fetch(): Promise<Input> {
    const { ok, status, body, headers } = await fetch(this.name, {
      signal: AbortSignal.timeout(this.deadline),
      headers: { "User-Agent": "robotsmith" },
    });
    if (ok && body) return { bytes: body, size: Number(headers.get("content-length")) };
    await body?.cancel();
    throw new Error(`the site answers ${status}`);
  }

  #parserFor(head: string): Parser {
    if (head.slice(0, 64).includes("\0")) {
      throw new Error('it is a workbook, a zip or UTF-16, not UTF-8 text. Save it as "CSV UTF-8"');
    }
    if (/^\s*<(?:!doctype )?html/i.test(head)) {
      throw new Error(
        "it is a web page, not a sitemap. To follow a site's own sitemaps, give --urls no value",
      );
    }
    this.isXml = /^\s*</.test(head);
    if (this.isXml) return new SitemapParser(this.harvest);
    const lines = head.replace(/\r\n?/g, "\n");
    const end = head.length < SAMPLE_SIZE ? lines.length : lines.lastIndexOf("\n") + 1;
    const layout = findLayout(lines.slice(0, end));
    if (layout) return new TableParser(layout, this.harvest);
    throw new Error('it has no URL near its top. List paths that start with "/", or whole URLs');
  }
}
