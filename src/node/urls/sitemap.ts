import { SaxesParser, type SaxesTagPlain } from "saxes";
import { warning } from "../../core/diagnostic.js";
import { WEB_URL } from "../../core/review/pages/page.js";
import { number, show } from "../../core/wording.js";
import { type Harvest, LONGEST_ENTRY, type Parser } from "./harvest.js";

/** The elements that lead to a URL in each format. An image's `loc` is not on the way. */
const ROUTES = [
  ["urlset", "url", "loc"],
  ["sitemapindex", "sitemap", "loc"],
  ["rss", "channel", "item", "link"],
  ["feed", "entry", "link"],
];
const MOST_DEPTH = 32;

/** The limits of sitemaps.org. */
const MOST_ENTRIES = 50_000;
const MOST_SIZE = 50 * 2 ** 20;

/** Reads an XML sitemap, an index of sitemaps, or an RSS or Atom feed. */
export class SitemapParser implements Parser {
  readonly #xml = new SaxesParser();
  #route: readonly string[] = [];
  #isIndex = false;
  /** How many elements are open, and how many of those follow the route. */
  #depth = 0;
  #steps = 0;
  #entryHasUrl = false;
  #text = "";
  #size = 0;
  /** How far the file is known to be sound. */
  #sound = { size: 0, line: 1 };

  constructor(private readonly harvest: Harvest) {
    const gather = (text: string): void => {
      if (this.#isInUrl()) this.#text += text;
    };
    this.#xml.on("opentag", (tag) => this.#open(tag));
    this.#xml.on("closetag", (tag) => this.#close(tag));
    this.#xml.on("text", gather);
    this.#xml.on("cdata", gather);
    this.#xml.on("error", ({ message }) => {
      throw this.#broken(`has broken XML (${message.replace(/^[\d:]+ |\.$/g, "")})`);
    });
  }

  write(text: string): void {
    // Google forgives blank lines above the XML declaration, which many plug-ins print.
    const piece = this.#size === 0 ? text.trimStart() : text;
    this.#size += piece.length;
    this.#xml.write(piece);
    if (this.#size - this.#sound.size > LONGEST_ENTRY)
      throw this.#broken("has an entry of over 1 MiB");
    if (this.harvest.sitemaps.length > MOST_ENTRIES) {
      throw new Error(`it lists over ${number(MOST_ENTRIES)} sitemaps`);
    }
  }

  end(): void {
    if (this.#depth > 0) throw this.#broken("is cut off");
    this.#xml.close();
    if (this.harvest.count > MOST_ENTRIES || this.#size > MOST_SIZE) {
      const message = `Search engines refuse a sitemap of over ${number(MOST_ENTRIES)} URLs or 50 MiB. Split it, and list the parts in an index.`;
      this.harvest.report(warning("invalid-sitemap", message));
    }
  }

  /** An XML parser reads on from a bare `&` in search of its `;`, so that can look like any fault. */
  #broken(fault: string): Error {
    return new Error(
      `after line ${number(this.#sound.line)} it ${fault}, or has an "&" that should be "&amp;"`,
    );
  }

  #open({ name }: SaxesTagPlain): void {
    if (this.#depth === 0) this.#start(name);
    if (this.#depth === MOST_DEPTH) throw new Error("its XML is nested too deeply");
    if (this.#depth === this.#steps && name === this.#route[this.#steps]) this.#steps++;
    this.#depth++;
  }

  #start(root: string): void {
    const prefix = root.slice(0, root.indexOf(":") + 1);
    const route = ROUTES.find(([first]) => prefix + first === root);
    if (!route) throw new Error(`it starts with ${show(`<${root}>`)}, as no sitemap does`);
    this.#route = route.map((name) => prefix + name);
    this.#isIndex = route[0] === "sitemapindex";
  }

  /** An Atom link has its URL in `href`, and with another `rel` it is not the entry's own. */
  #close({ name, attributes: { href, rel = "alternate" } }: SaxesTagPlain): void {
    const isOnRoute = this.#depth === this.#steps;
    this.#depth--;
    if (isOnRoute) {
      if (this.#isInUrl() && rel === "alternate") this.#add((href ?? this.#text).trim());
      this.#steps--;
      this.#text = "";
      this.#sound = { size: this.#size, line: this.#xml.line };
    }
    if (this.#depth === 1) this.#closeEntry(name);
  }

  /** Unlike a feed, a sitemap holds nothing but entries, and each must give a URL. */
  #closeEntry(name: string): void {
    if (!this.#entryHasUrl && this.#route.at(-1)?.endsWith("loc")) {
      this.harvest.flag("entry", `<${name}>`, this.#xml.line);
    }
    this.#entryHasUrl = false;
  }

  #isInUrl(): boolean {
    return this.#steps > 0 && this.#steps === this.#route.length;
  }

  #add(url: string): void {
    this.#entryHasUrl = true;
    const { line } = this.#xml;
    // This also keeps a stranger's index from naming a local file.
    if (!WEB_URL.test(url)) this.harvest.flag("relative", url, line);
    // A copy, since a slice would keep the whole piece of text in memory.
    else if (this.#isIndex) this.harvest.sitemaps.push(structuredClone(url));
    else this.harvest.add(url, line);
  }
}
