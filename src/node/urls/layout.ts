import Papa from "papaparse";
import { info } from "../../core/diagnostic.js";
import { readPage } from "../../core/review/pages/page.js";
import { listOf, show } from "../../core/wording.js";
import type { Entries } from "./entries.js";

/** Where a table keeps its URLs. */
export interface Layout {
  readonly separator: string;
  readonly column: number;
  readonly header?: { readonly line: number; readonly cells: readonly string[] } | undefined;
}

/** No URL holds a tab, so a plain list is a table of one column that is split at tabs. */
export const LIST: Layout = { separator: "\t", column: 0 };

const SEPARATORS = ["\t", ";", ",", "|", " "];
const URL_HEADING = /^url$/i;
/** What exports call a page's own URL, as opposed to its referrer, image or canonical. */
const PAGE_HEADING =
  /^(?:(?:url|address|loc|path|link|permalink)s?|(?:top |full |landing )?pages?[ _.]?(?:url|path|location)?(?: (?:and|\+) [\w ]+)?)$/i;

const isUrl = (cell = ""): boolean => readPage(cell) !== undefined;
const isHeading = (cell: string): boolean => PAGE_HEADING.test(cell);

/**
 * A file is split at the separator that its header shares with its rows. Its URLs are in the column
 * headed "URL", or else in the only one with a page's heading, or else in the only one that has any.
 */
export function findLayout(sample: string, entries: Entries): Layout {
  const splits = SEPARATORS.map((separator) => split(sample, separator));
  const headed = splits.filter(({ header, shareSplit }) => header && shareSplit > 0.5);
  const list = splits.find(({ header }) => header?.cells.length === 1);
  const { separator, header, rows } =
    [list, ...headed].find((each) => each?.header?.cells.some(isHeading)) ??
    headed.find((each) => each.separator !== " " && each !== list) ??
    splits.find((each) => each.separator !== " " && each.shareSplit === 1) ??
    split(sample, LIST.separator);
  const headings = header?.cells ?? [];
  const withUrls = rows.flatMap((cells) => [...cells.keys()].filter((at) => isUrl(cells[at])));
  const headedUrl = [...headings.keys()].filter((at) => URL_HEADING.test(headings[at] ?? ""));
  const columns = [...new Set([...withUrls, ...headedUrl])].sort((a, b) => a - b);
  const headedPage = columns.filter((at) => isHeading(headings[at] ?? ""));
  const [column] = [headedUrl, headedPage, columns].find(({ length }) => length === 1) ?? [];
  const nameOf = (at: number): string => (headings[at] ? show(headings[at]) : String(at + 1));
  const others = listOf(columns.filter((at) => at !== column).map(nameOf), 8);
  const advice = 'To choose a column, make it the only one headed "URL"';

  if (!others && column === undefined) {
    throw new Error('it has no URL near its top. List paths that start with "/", or whole URLs');
  }
  if (column === undefined) throw new Error(`the columns ${others} hold URLs. ${advice}`);
  if (!header && column === 0 && separator !== LIST.separator) {
    throw new Error(
      `it has no header, and each line has a ${show(separator)} that may be part of its URL. Add a first line: "URL" for a list, or a heading for each column`,
    );
  }
  if (others) {
    entries.report(
      info("url-column", `Column ${nameOf(column)} was read, and not ${others}. ${advice}.`),
    );
  }
  return { separator, column, header };
}

/** The rows that hold a URL when a sample is split at one separator, and the header above them. */
function split(sample: string, separator: string) {
  const all = Papa.parse<string[]>(sample, { delimiter: separator, preview: 200 })
    .data.map((cells, index) => ({ line: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean) && !cells[0]?.startsWith("# "));
  const hasUrl = all.map(({ cells }) => cells.some(isUrl));
  // A title may hold the site's own URL, but it has no second such row under it.
  const pair = hasUrl.findIndex((each, at) => each && hasUrl[at + 1]);
  const above = all
    .slice(0, pair < 0 ? hasUrl.lastIndexOf(true) : pair)
    .filter(({ cells }, at) => !hasUrl[at] && canBeHeader(cells, separator));
  const header =
    above.findLast(({ cells }) => cells.length > 1 && cells.some(isHeading)) ?? above.at(-1);
  const rows = all
    .filter(({ line }, at) => hasUrl[at] && line > (header?.line ?? 0))
    .map(({ cells }) => cells);
  const shareSplit = rows.filter((cells) => cells.length > 1).length / rows.length;
  return { separator, header, rows, shareSplit };
}

/** A line such as `- /checkout` or `cart` may be a mistyped page, so it must not pass for a header. */
function canBeHeader(cells: readonly string[], separator: string): boolean {
  const text = cells.join(" ");
  if (cells.length > 1) return cells.filter(Boolean).length > 1 && !/:\/\/|\s\/\S/.test(text);
  return (
    separator === LIST.separator &&
    (isHeading(text) || (/\s/.test(text) && !/[a-z]\/|\/[a-z]/i.test(text)))
  );
}
