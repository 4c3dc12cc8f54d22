import Papa from "papaparse";
import { readPage } from "../../core/review/pages/page.js";
import { number } from "../../core/wording.js";
import { type Harvest, LONGEST_ENTRY, MOST_URLS, type Parser, resemblesUrl } from "./harvest.js";
import type { Layout } from "./layout.js";

/** Reads one column of a list or a spreadsheet. */
export class TableParser implements Parser {
  readonly #csv: Papa.Parser;
  /** The row that the last piece of text left unfinished. */
  #rest = "";
  #row = 0;

  constructor(
    private readonly layout: Layout,
    private readonly harvest: Harvest,
  ) {
    this.#csv = new Papa.Parser({ delimiter: layout.separator, newline: "\n" });
    for (const finding of layout.findings) harvest.report(finding);
  }

  write(text: string): void {
    // A final CR waits for the LF that may follow it.
    this.#parse((this.#rest + text).replace(/\r\n|\r(?!$)/g, "\n"), true);
    if (this.#row > MOST_URLS) throw new Error(`it has over ${number(MOST_URLS)} lines`);
    if (this.#rest.length > LONGEST_ENTRY) {
      throw new Error(`line ${number(this.#row + 1)} is over 1 MiB long, or has a stray quote`);
    }
  }

  end(): void {
    this.#parse(this.#rest.trimEnd(), false);
  }

  #parse(text: string, hasMore: boolean): void {
    const { data, errors, meta }: Papa.ParseResult<string[]> = this.#csv.parse(text, 0, hasMore);
    this.#rest = text.slice(meta.cursor);
    const broken = new Set(errors.map(({ row }) => row));
    for (const [index, cells] of data.entries()) {
      this.#row++;
      if (broken.has(index)) this.harvest.flag("quotes", cells.join(" "), this.#row);
      else this.#read(cells);
    }
  }

  #read(cells: readonly string[]): void {
    const { column, width, separator } = this.layout;
    const cell = cells[column]?.trim() ?? "";
    const text = cell || cells.join(" ").trim();
    if (text === "" || text.startsWith("#") || this.#isTitle(cell, cells)) return;
    if (cell === "") {
      const hasUrl = cells.some((other) => readPage(other.trim()));
      this.harvest.flag(hasUrl ? "column" : "label", text, this.#row);
    } else if (cells.length > width && cells.slice(width).join("").trim()) {
      this.harvest.flag("cells", cells.join(separator), this.#row);
    } else {
      this.harvest.add(cell, this.#row);
    }
  }

  /** A mistyped first URL is above the data too. A heading such as `page.url` has others beside it. */
  #isTitle(cell: string, cells: readonly string[]): boolean {
    if (this.#row > this.layout.top || readPage(cell)) return false;
    return !resemblesUrl(cell) || (cells.length > 1 && !cell.includes("/"));
  }
}
