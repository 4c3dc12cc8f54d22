import { ensure } from "../../core/collections.js";
import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import { type Page, readPage } from "../../core/review/pages/page.js";
import { number, show } from "../../core/wording.js";

/** Takes a file's text in pieces, and puts what it finds in a `Harvest`. Throws where it cannot go on. */
export interface Parser {
  write(text: string): void;
  end(): void;
}

/** No URL or row is nearly this long, and a parser holds what it has begun in memory. */
export const LONGEST_ENTRY = 2 ** 20;

export const MOST_URLS = 20_000_000;

/** What can be wrong with a row of a list, or with an entry of a sitemap. */
const FLAWS = {
  label: warning("skipped-url", "is no URL, and was skipped."),
  mistyped: error(
    "skipped-url",
    'is not one URL, and was skipped. Give a path that starts with "/", or a URL that starts with "https://".',
  ),
  encoding: error("skipped-url", 'is not UTF-8, and was skipped. Save the file as "CSV UTF-8".'),
  cells: error(
    "skipped-url",
    "has more cells than the header, and was skipped. Put quotes around a cell that holds the separator.",
  ),
  column: error("skipped-url", "has its URL in another column than the rest, and was skipped."),
  quotes: error(
    "skipped-url",
    "has a stray quote, so the rows after it may have been read as part of it. Remove the quote.",
  ),
  entry: error(
    "invalid-sitemap",
    "gives no URL. Each entry is a <url>, or in an index a <sitemap>, with a <loc> in it.",
  ),
  relative: error(
    "invalid-sitemap",
    'is not a whole URL, so crawlers skip it, as this check did. Start it with "https://" and the host.',
  ),
};

/** One word with a letter in it, and a slash or a dot: unlike "Total", it was meant as a page. */
export function resemblesUrl(text: string): boolean {
  return /[a-z]/i.test(text) && /[/.]/.test(text) && !/\s/.test(text);
}

/** What one file has given so far. */
export class Harvest {
  count = 0;
  /** The URLs that an index lists. */
  readonly sitemaps: string[] = [];
  readonly #findings: Diagnostic[] = [];
  readonly #flaws = new Map<keyof typeof FLAWS, { first: string; count: number }>();
  #pages: Page[] = [];

  /** @param position The row or line, for messages. */
  add(text: string, position: number): void {
    const page = readPage(text);
    if (!page) {
      this.flag(text.split(/\s/).some(resemblesUrl) ? "mistyped" : "label", text, position);
    } else if (text.includes("\ufffd")) {
      this.flag("encoding", text, position);
    } else {
      this.#pages.push(page);
      this.count++;
    }
  }

  /** A file may have the same flaw a million times, so each is reported once. */
  flag(flaw: keyof typeof FLAWS, text: string, position: number): void {
    const seen = () => ({ first: `${show(text)} on line ${number(position)}`, count: 0 });
    ensure(this.#flaws, flaw, seen).count++;
  }

  report(finding: Diagnostic): void {
    this.#findings.push(finding);
  }

  /** The pages that were added since the last call. */
  take(): Page[] {
    const pages = this.#pages;
    this.#pages = [];
    return pages;
  }

  get findings(): Diagnostic[] {
    const flaws = [...this.#flaws].map(([flaw, { first, count }]) => {
      const others = count > 1 ? ` The same goes for ${number(count - 1)} more.` : "";
      return { ...FLAWS[flaw], message: `${first} ${FLAWS[flaw].message}${others}` };
    });
    return [...this.#findings, ...flaws];
  }
}
