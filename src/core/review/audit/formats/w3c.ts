import { NO_REQUEST, type Part } from "./entry.js";
import { readFields } from "./read-fields.js";

const DIRECTIVE = /(?:^| )#(Fields|Version|Software|Remark|(?:Start-|End-)?Date):(.*)/;
const CELL = /"[^"]*"(?!\S)|\S+/g;

/** Gives a reader for one file, in which each `#Fields:` line names the columns of those below. */
export function createW3cReader(): (line: string) => Part | undefined {
  let columns: string[] = [];
  return (line) => {
    const [, directive, value = ""] = DIRECTIVE.exec(line) ?? [];
    if (directive === "Fields") columns = value.trim().toLowerCase().split(/\s+/);
    if (directive) return NO_REQUEST;
    const cells = line.match(CELL) ?? [];
    // What is left over in front is a prefix.
    const first = cells.length - columns.length;
    if (first < 0) return undefined;
    const values = cells.slice(first).map((cell) => cell.replace(/^"(.*)"$/, "$1"));
    return readFields(Object.fromEntries(columns.map((column, at) => [column, values[at]])));
  };
}
