/** Servers refuse requests far shorter than this, so the rest of such a record is dropped. */
const LONGEST_RECORD = 1024 * 1024;

/** An object that need not end with its line: one in an array, or an indented one. */
const FREE_OBJECT = /[ \t]*(?:[[\],][[\], \t]*\{[\s"]|\{\n)/y;
/** A string, a brace, or the end of a line after which no JSON object can go on. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}]|\n(?=[^\s"}\]])/g;
const ONLY_PUNCTUATION = /^[\s[\],]*$/;

/** Cuts a stream of text into lines, and into objects where it holds an array or indented JSON. */
export abstract class RecordSplitter {
  #rest = "";
  #isDropping = false;

  protected abstract onRecord(record: string): void;

  write(chunk: string): void {
    const text = this.#rest + (chunk.includes("\r") ? chunk.replace(/\r\n?/g, "\n") : chunk);
    let start = this.#isDropping ? endOfLine(text, 0) : 0;
    if (start === undefined) return;
    for (let end = endOfRecord(text, start); end !== undefined; end = endOfRecord(text, start)) {
      this.#emit(text.slice(start, text[end - 1] === "\n" ? end - 1 : end));
      start = end;
    }
    this.#rest = text.slice(start);
    this.#isDropping = this.#rest.length > LONGEST_RECORD;
    if (this.#isDropping) this.end();
  }

  end(): void {
    this.#emit(this.#rest);
    this.#rest = "";
  }

  #emit(record: string): void {
    if (!ONLY_PUNCTUATION.test(record)) this.onRecord(record);
  }
}

function endOfRecord(text: string, start: number): number | undefined {
  FREE_OBJECT.lastIndex = start;
  return FREE_OBJECT.test(text) ? endOfObject(text, start) : endOfLine(text, start);
}

function endOfLine(text: string, start: number): number | undefined {
  return text.indexOf("\n", start) + 1 || undefined;
}

function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(text)?.[0]; token; token = TOKEN.exec(text)?.[0]) {
    if (token === "{") depth++;
    if (token === "}") depth--;
    if (token === "\n" || depth === 0) return TOKEN.lastIndex;
  }
  return undefined;
}
