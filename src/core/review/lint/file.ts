import { type Diagnostic, error, info, warning } from "../../diagnostic.js";
import { CRAWLER_SIZE_LIMIT } from "../../robotstxt/document.js";
import { type Line, splitLines } from "../../robotstxt/lines.js";
import type { Environment } from "../../site/environment.js";
import { show } from "../../wording.js";

/** What comes along with text that is copied from a web page. */
const LOOKS_BLANK = /[\u00a0\u200b\u200e\u200f\u2060\ufeff]/;

/** Text that is no robots.txt at all, about which every other finding would be noise. */
export function findWrongContent({
  text,
  document: { groups },
}: Environment): Diagnostic | undefined {
  if (text.slice(0, 8).includes("\0")) {
    const message =
      "This is UTF-16 or binary, which crawlers cannot read, so they may fetch everything. Save it as UTF-8.";
    return error("not-utf8", message, 1);
  }
  const isHtml = /^\s*</.test(text) || /<(?:!doctype html|html|body)\b/i.test(text);
  if (!isHtml || groups.some(({ rules }) => rules.length > 0)) return undefined;
  const message =
    "This is an HTML page. Crawlers find no rules in it, and may fetch everything. Serve plain text at /robots.txt.";
  return error("html-content", message, 1);
}

export function* lintFile(
  { text, document: { groups } }: Environment,
  lines: readonly Line[],
): Iterable<Diagnostic> {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > CRAWLER_SIZE_LIMIT) {
    const read = new TextDecoder().decode(bytes.subarray(0, CRAWLER_SIZE_LIMIT));
    const size = Math.ceil(bytes.length / 1024);
    const message = `The file is ${size} KiB. Google stops at 500 KiB, in this line, and ignores the rest. Replace lists of paths with patterns.`;
    yield error("file-too-large", message, splitLines(read).length);
  }
  if (groups.length === 0) {
    yield info("no-groups", "The file has no User-agent line, so crawlers may fetch everything.");
  }

  const markup = lines.find(({ content }) => /^<[!/a-z]/i.test(content));
  if (markup) {
    const message =
      "HTML is mixed into the file. Crawlers skip it, with any rule on the same line. Serve plain text alone.";
    yield warning("html-content", message, markup.number);
  }

  for (const { number, content, kind } of lines) {
    if (kind !== "other" && kind !== "unreadable" && LOOKS_BLANK.test(content)) {
      const message = `${show(content)} holds a no-break space or an invisible character, which crawlers take as part of the value. Type the line again.`;
      yield error("invisible-character", message, number);
    }
    if (content.includes("\uFFFD")) {
      const message =
        "This line is not UTF-8, so crawlers will not agree on what it means. Save the file as UTF-8.";
      yield warning("not-utf8", message, number);
    }
  }

  const managed = lines.find(({ comment }) => comment && /BEGIN .*managed/i.test(comment));
  const [first, ...later] = groups.filter(({ agents }) => agents.some(({ name }) => name === "*"));
  const prepended =
    first === groups[0] && first?.rules.every(({ type, path }) => type === "allow" && path === "/");
  const isOverridden =
    prepended &&
    later.some(({ rules }) => rules.some(({ type, path }) => type === "disallow" && path === "/"));
  if (managed || isOverridden) {
    const message = `It looks as if a CDN added groups here. Crawlers merge them with yours, and an added "Allow: /" defeats your "Disallow: /". Turn off the CDN's managed robots.txt, or write "Disallow: /*".`;
    yield warning("cdn-groups", message, managed?.number ?? first?.agents[0]?.line);
  }
}
