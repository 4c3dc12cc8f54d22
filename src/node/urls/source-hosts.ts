import { type Diagnostic, warning } from "../../core/diagnostic.js";
import { type Page, readPage, WEB_URL } from "../../core/review/pages/page.js";
import { matchesPattern, type Pattern, readPattern } from "../../core/robotstxt/pattern.js";
import { bareHost } from "../../core/site/hosts.js";
import type { Site } from "../../core/site/site.js";
import { count, listOf, show } from "../../core/wording.js";

const MOST_NAMED = 3;

/** The hosts that a source speaks for. Any other has a robots.txt of its own, which we have not seen. */
export class SourceHosts {
  readonly #patterns: readonly Pattern[];
  /** A live site's host, or a config's `origin`. A source that names none is about the first that comes. */
  #home: string | undefined;
  readonly #others = new Set<string>();
  #strays = 0;

  constructor(name: string, { main, policies }: Site) {
    this.#patterns = policies.flatMap(({ hosts }) => hosts.map((host) => readPattern(`${host}$`)));
    this.#home = readPage(WEB_URL.test(name) ? name : (main.origin ?? ""))?.host;
  }

  has(host: string | undefined): boolean {
    if (host === undefined || host === this.#home) return true;
    const bare = bareHost(host);
    if (this.#patterns.some((pattern) => matchesPattern(pattern, bare))) return true;
    this.#home ??= host;
    return host === this.#home;
  }

  note({ host = "" }: Page): void {
    if (host === "" || this.has(host)) return;
    this.#strays++;
    if (this.#others.size < MOST_NAMED) this.#others.add(host);
  }

  get findings(): Diagnostic[] {
    if (this.#strays === 0) return [];
    const message = `The rules for ${show(this.#home)} were also applied to ${count(this.#strays, "URL")} of another host, such as ${listOf([...this.#others].map(show))}. Each host has its own robots.txt, so check those with that site as the source.`;
    return [warning("other-host", message)];
  }
}
