import type { Agent, Comment, Directive, Group, RobotsDocument, Sitemap } from "./document.js";
import { type Line, readLines, readSeconds } from "./lines.js";

export function readDocument(text: string): RobotsDocument {
  const reader = new DocumentReader();
  for (const line of readLines(text)) reader.read(line);
  return reader.finish();
}

class DocumentReader {
  readonly #comments: Comment[] = [];
  readonly #directives: Directive[] = [];
  readonly #groups: Group[] = [];
  readonly #sitemaps: Sitemap[] = [];
  readonly #ignored: Comment[] = [];
  /** Comments that wait for the line they introduce. */
  #pending: Comment[] = [];
  /** The agents that a Crawl-delay line would apply to, and the delay that they have so far. */
  #run: { agents: Agent[]; delay?: number } = { agents: [] };

  read(line: Line): void {
    if (line.comment !== undefined) this.#pending.push({ text: line.comment, line: line.number });
    if (line.kind === "comment") return;
    if (line.kind === "user-agent") this.#readAgent(line);
    else this.#readRecord(line, this.#groups.at(-1));
    this.#attachComments(line.kind === "sitemap" ? undefined : this.#groups.at(-1));
  }

  finish(): RobotsDocument {
    this.#attachComments(undefined);
    this.#endRun();
    return {
      comments: this.#comments,
      directives: this.#directives,
      groups: this.#groups,
      sitemaps: this.#sitemaps,
      ignored: this.#ignored,
    };
  }

  #readAgent({ value, number }: Line): void {
    let group = this.#groups.at(-1);
    if (!group) this.#separateHeading(number);
    // RFC 9309 §2.2.4: only a rule ends a run of User-agent lines.
    if (!group || group.rules.length > 0) {
      group = { agents: [], rules: [], directives: [], comments: [] };
      this.#groups.push(group);
      this.#endRun();
    } else if (this.#run.delay !== undefined) {
      // Crawlers that honour a delay do not give it to the agents listed below it.
      this.#endRun();
    }
    const agent = { name: value, line: number };
    group.agents.push(agent);
    this.#run.agents.push(agent);
  }

  #readRecord({ kind, key, value, content, number: line }: Line, group: Group | undefined): void {
    const delay = kind === "crawl-delay" ? readSeconds(value) : undefined;
    if (group && (kind === "allow" || kind === "disallow")) {
      group.rules.push({ type: kind, path: value, line });
    } else if (group && delay !== undefined) {
      // Of several delays the shortest counts, so that a bot that obeys any of them is in the clear.
      this.#run.delay = Math.min(delay, this.#run.delay ?? delay);
    } else if (kind === "sitemap") {
      this.#sitemaps.push({ url: value, line });
    } else if (kind === "other") {
      (group?.directives ?? this.#directives).push({ name: key, value, line });
    } else {
      this.#ignored.push({ text: content, line });
    }
  }

  #endRun(): void {
    const { agents, delay } = this.#run;
    if (delay !== undefined) for (const agent of agents) agent.crawlDelay = delay;
    this.#run = { agents: [] };
  }

  /** Comments that a blank line parts from the first group are about the whole file. */
  #separateHeading(firstAgentLine: number): void {
    const all = this.#pending;
    let start = all.length;
    let below = firstAgentLine;
    for (let above = all.at(-1); above && above.line >= below - 1; above = all[start - 1]) {
      below = above.line;
      start--;
    }
    this.#pending = all.slice(0, start);
    this.#attachComments(undefined);
    this.#pending = all.slice(start);
  }

  #attachComments(group: Group | undefined): void {
    if (this.#pending.length === 0) return;
    for (const comment of this.#pending) (group?.comments ?? this.#comments).push(comment);
    this.#pending = [];
  }
}
