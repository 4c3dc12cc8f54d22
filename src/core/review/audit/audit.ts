import { readClient } from "../../bots/identify.js";
import { signerNamed } from "../../bots/signers.js";
import { groupBy } from "../../collections.js";
import type { Site } from "../../site/site.js";
import { resolveTarget } from "../../site/target.js";
import { noHeader } from "../../site/visit.js";
import { listOf } from "../../wording.js";
import type { LogEntry } from "./formats/entry.js";
import { LogFile } from "./reading/log-file.js";
import { RequestJoiner } from "./reading/request-joiner.js";
import type { AuditReport, BotReport, CategoryReport, Count, Totals } from "./report.js";
import { busiestFirst, increment } from "./tally/ranking.js";
import { Roster } from "./tally/roster.js";
import { Timeline } from "./tally/timeline.js";

const NOTICE =
  "Identities are only claimed: any client can send any User-Agent. Today's rules are applied to past requests.";

/** Replays logs against a site, as the guard would have judged them. */
export class Audit {
  #withoutUserAgent = 0;
  readonly #files: LogFile[] = [];
  readonly #formats = new Map<string, number>();
  readonly #joiner = new RequestJoiner((entry) => this.#add(entry));
  readonly #timeline = new Timeline();
  readonly #roster = new Roster(this.#timeline);

  constructor(private readonly site: Site) {}

  /** Write a log's text to what this gives, and then end it. */
  open(): LogFile {
    const file = new LogFile((part) => this.#joiner.add(part));
    this.#files.push(file);
    return file;
  }

  /** Call it once, when every log has ended and one of them had a request. */
  report(): AuditReport {
    this.#joiner.end();
    const bots = this.#roster.report();
    const formats = [...this.#formats]
      .map(([name, requests]) => ({ name, requests }))
      .sort(busiestFirst(({ name }) => name));
    return {
      notice: NOTICE,
      caveats: [...mixedFormats(formats), ...this.#roster.caveats()],
      from: new Date(this.#timeline.first).toISOString(),
      to: new Date(this.#timeline.last).toISOString(),
      requests: formats.reduce((sum, { requests }) => sum + requests, 0),
      withoutUserAgent: this.#withoutUserAgent,
      unreadableLines: this.#files.reduce((sum, file) => sum + file.unreadableLines, 0),
      formats,
      categories: categoriesOf(bots),
      bots,
      timeline: this.#timeline.report(),
    };
  }

  #add(entry: LogEntry): void {
    const { userAgent, method, bot, header = noHeader } = entry;
    increment(this.#formats, entry.format.name);
    if (userAgent === undefined) this.#withoutUserAgent++;
    // A decision of the guard's has a signed agent's name, but not the header that gave it away.
    const client = readClient(userAgent, header("signature-agent")) ?? (bot && signerNamed(bot));
    const target = client && resolveTarget(entry.url);
    if (!client || !target) this.#timeline.add(entry.time, "others");
    else this.#roster.add(entry, { client, method, target, header }, this.site.forHost(entry.host));
  }
}

function mixedFormats(formats: readonly Count[]): string[] {
  const names = listOf(formats.map(({ name }) => name));
  return formats.length > 1
    ? [`The logs mix formats (${names}). A request that two programs logged counts twice.`]
    : [];
}

export function totalsOf(rows: readonly Totals[]): Totals {
  const sum = (key: keyof Totals) => rows.reduce((total, row) => total + row[key], 0);
  return { requests: sum("requests"), disallowed: sum("disallowed"), tooFast: sum("tooFast") };
}

function categoriesOf(bots: readonly BotReport[]): CategoryReport[] {
  return [...groupBy(bots, ({ category }) => category)]
    .map(([category, members]) => ({ category, bots: members.length, ...totalsOf(members) }))
    .sort(busiestFirst(({ category }) => category));
}
