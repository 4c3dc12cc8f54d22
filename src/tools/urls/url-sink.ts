import type { Diagnostic } from "../../core/diagnostic.js";

/** Where a parser puts what it finds in a file. */
export interface UrlSink {
  /** The URLs that an index lists. */
  readonly sitemaps: string[];
  add(text: string, line: number): void;
  report(flaw: Diagnostic, text?: string, line?: number): void;
}
