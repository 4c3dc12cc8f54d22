import { ensure } from "../../core/collections.js";
import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import { type Page, readPage, WEB_URL } from "../../core/review/pages/page.js";
import { number, show } from "../../core/wording.js";

/** No URL or row is nearly this long, and a parser holds what it has begun in memory. */
export const LONGEST_ENTRY = 2 ** 20;
export const MOST_URLS = 20_000_000;
/** The limit of sitemaps.org, for the URLs of a sitemap and the sitemaps of an index. */
export const MOST_ENTRIES = 50_000;

const skipped = (reason: string): Diagnostic => error("skipped-url", `was skipped: ${reason}`);
const invalid = (message: string): Diagnostic => error("invalid-sitemap", message);

/** What can be wrong with a row of a list, or with an entry of a sitemap. */
export const FLAWS = {
  label: warning("skipped-url", "is no URL, and was skipped."),
  mistyped: skipped('it is not one URL. Give a path that starts with "/", or a whole URL.'),
  encoding: skipped('it is not UTF-8. Save the file as "CSV UTF-8".'),
  cells: skipped("it has more cells than the header. Quote a cell that holds the separator."),
  column: skipped("it has its URL in another column than the rest."),
  quotes: skipped("it has a stray quote, which may have swallowed the rows after it. Remove it."),
  entry: invalid("gives no URL. A <url> or <sitemap> needs a <loc>, and a feed's entry a <link>."),
  relative: invalid('is not a whole URL, so crawlers skip it. Start it with "https://".'),
};

/** One word with a letter in it, and a slash or a dot: unlike "Total", it was meant as a page. */
export const URL_LIKE = /^(?=\S*[a-z])(?=\S*[/.])\S+$/i;

/** What one file has given so far. */
export class Entries {
  count = 0;
  /** The pages that the file's reader has not yet taken. */
  readonly batch: Page[] = [];
  /** The URLs that an index lists. */
  readonly sitemaps: string[] = [];
  readonly #findings = new Map<Diagnostic, { where: string; count: number }>();

  /** @param isSitemap Whether the file is meant for crawlers, who take only whole URLs. */
  constructor(public isSitemap: boolean) {}

  add(text: string, line: number): void {
    const page = readPage(text);
    const isUrlLike = (word: string): boolean => URL_LIKE.test(word);
    if (this.isSitemap && !WEB_URL.test(text)) this.flag("relative", text, line);
    else if (!page) this.flag(text.split(/\s/).some(isUrlLike) ? "mistyped" : "label", text, line);
    else if (text.includes("\ufffd")) this.flag("encoding", text, line);
    else {
      this.batch.push(page);
      this.count++;
    }
  }

  /** A file may have the same flaw a million times, so each is reported once. */
  flag(flaw: keyof typeof FLAWS, text: string, line: number): void {
    const first = () => ({ where: `${show(text)} on line ${number(line)} `, count: 0 });
    ensure(this.#findings, FLAWS[flaw], first).count++;
  }

  report(finding: Diagnostic): void {
    this.#findings.set(finding, { where: "", count: 1 });
  }

  get findings(): Diagnostic[] {
    return [...this.#findings].map(([finding, { where, count }]) => {
      const others = count > 1 ? ` The same goes for ${number(count - 1)} more.` : "";
      return { ...finding, message: where + finding.message + others };
    });
  }
}
