import Papa from "papaparse";
import { type Diagnostic, info, warning } from "../../core/diagnostic.js";
import { readPage } from "../../core/review/pages/page.js";
import { listOf, show } from "../../core/wording.js";

/** Where a table keeps its URLs. A plain list is a table of one column. */
export interface Layout {
  readonly separator: string;
  readonly column: number;
  /** How many rows of titles and headings come before the data. */
  readonly top: number;
  /** How many cells a row may have. */
  readonly width: number;
  /** The choices that someone else might have made differently. */
  readonly findings: readonly Diagnostic[];
}

/** The start of a file, split at one separator. */
interface Reading {
  readonly separator: string;
  readonly top: number;
  readonly header: readonly string[];
  /** The rows that hold a URL. */
  readonly data: readonly string[][];
}

/** In order of preference. No URL holds a tab, so a plain list is split at tabs. */
const SEPARATORS = ["\t", ";", ",", "|", " "];
const SAMPLE_ROWS = 200;

/** The headings of a page's own URL, best first, as opposed to its referrer, image or canonical. */
const HEADINGS = [
  /^(?:urls?|address|loc)$/i,
  /^(?:(?:top|full|landing) )?(?:page|path|link|permalink)s?(?:[ _]?(?:url|path|location)\b.*)?$/i,
];

const isUrl = (cell: string): boolean => readPage(cell) !== undefined;
const isHeading = (cell = ""): boolean => HEADINGS.some((heading) => heading.test(cell));
const rankOf = (cell = ""): number =>
  isHeading(cell) ? HEADINGS.findIndex((heading) => heading.test(cell)) : HEADINGS.length;

/** @param sample The first whole lines of a file. */
export function findLayout(sample: string): Layout | undefined {
  const reading = chooseReading(SEPARATORS.map((separator) => read(sample, separator)));
  if (!reading) return undefined;
  const { separator, top, header } = reading;
  const [column = 0, ...others] = urlColumns(reading);
  const width = separator !== "\t" && rowsThatFit(reading) > 0 ? header.length : Infinity;
  return { separator, column, top, width, findings: [...explain(reading, column, others)] };
}

function* explain(
  { separator, header, data }: Reading,
  column: number,
  others: readonly number[],
): Generator<Diagnostic> {
  const lead = (other: number): number => rankOf(header[other]) - rankOf(header[column]);
  const rivals = new Set([...others, ...[...header.keys()].filter((other) => lead(other) < 0)]);
  if (rivals.size > 0) {
    const nameOf = (index: number): string =>
      header.length > 1 && header[index] ? show(header[index]) : String(index + 1);
    const message = `Column ${nameOf(column)} was read, and not ${listOf([...rivals].map(nameOf))}. To choose a column of URLs, make it the only one headed "URL".`;
    const isClear = [...rivals].every((other) => lead(other) > 0);
    yield isClear ? info("url-column", message) : warning("url-column", message);
  }
  if (separator !== "\t" && header.length < 2 && column === 0) {
    const message = `Each line was split at ${show(separator)}, which gave URLs such as ${show(data[0]?.[0])}. If whole lines are URLs, add a first line that says "URL".`;
    yield warning("url-column", message);
  }
}

function read(sample: string, separator: string): Reading {
  const rows = Papa.parse<string[]>(sample, { delimiter: separator, preview: SAMPLE_ROWS })
    .data.map((row, index) => ({ index, cells: row.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean))
    .map((row) => ({ ...row, hasUrl: row.cells.some(isUrl) }));
  // A title may hold the site's own URL, but it has no second such row under it.
  const first =
    rows.find(({ hasUrl }, at) => hasUrl && rows[at + 1]?.hasUrl) ??
    rows.findLast(({ hasUrl }) => hasUrl);
  const start = first?.index ?? 0;
  const column = first?.cells.findIndex(isUrl) ?? 0;
  const above = rows.filter((row) => row.index < start && !row.hasUrl && row.cells[column]);
  const header =
    above.findLast(({ cells }) => isHeading(cells[column])) ??
    // A lone word may be a path that lacks its slash, and must not be dropped as a title.
    above.findLast(({ cells }) => /\s/.test(cells.join(" ")));
  const top = header ? header.index + 1 : 0;
  const data = rows.filter((row) => row.index >= top && row.hasUrl).map(({ cells }) => cells);
  return { separator, top, header: header?.cells ?? [], data };
}

/** A URL may hold a comma or a semicolon, so one separates cells only if the file's shape says so. */
function chooseReading(readings: readonly Reading[]): Reading | undefined {
  const [list, ...tables] = readings;
  const [headed] = readings
    .filter((each) => rowsThatFit(each) > 0 && splitRows(each) > each.data.length / 2)
    .sort((a, b) => rowsThatFit(b) - rowsThatFit(a));
  if (headed) return headed;
  const isList = list && (splitRows(list) > 0 || isHeading(list.header[0]));
  const bare = tables.filter(
    (each) => each.separator !== " " && splitRows(each) === each.data.length,
  );
  return (isList ? [list] : [...bare, list]).find((each) => each?.data.length);
}

function splitRows({ data }: Reading): number {
  return data.filter((cells) => cells.length > 1).length;
}

function rowsThatFit({ header, data }: Reading): number {
  return data.filter((cells) => cells.length > 1 && cells.length === header.length).length;
}

/** The columns that hold URLs: by their headings, and then by how many they hold. */
function urlColumns({ header, data }: Reading): number[] {
  const counts = new Map<number, number>();
  for (const cells of data) {
    for (const [column, cell] of cells.entries()) {
      if (isUrl(cell)) counts.set(column, (counts.get(column) ?? 0) + 1);
    }
  }
  return [...counts]
    .sort(([a, inA], [b, inB]) => rankOf(header[a]) - rankOf(header[b]) || inB - inA || a - b)
    .map(([column]) => column);
}
