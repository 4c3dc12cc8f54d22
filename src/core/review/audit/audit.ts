import { type Identity, identityOf, readClient } from "../../bots/identify.js";
import { signerNamed } from "../../bots/signers.js";
import { ensure, groupBy } from "../../collections.js";
import { memoryPacer } from "../../http/pace.js";
import { isRobotsPath } from "../../robotstxt/path.js";
import { decide } from "../../site/decision.js";
import type { Selection } from "../../site/policy.js";
import { resolveTarget } from "../../site/target.js";
import { noHeader, type Visit } from "../../site/visit.js";
import { listOf } from "../../wording.js";
import type { LogEntry } from "./formats/entry.js";
import { LogFile } from "./reading/log-file.js";
import { RequestJoiner } from "./reading/request-joiner.js";
import { type AuditReport, totalsOf } from "./report.js";
import { BotTally } from "./tally/bot-tally.js";
import { Destinations } from "./tally/destinations.js";
import { busiestFirst, increment } from "./tally/ranking.js";
import { Timeline } from "./tally/timeline.js";

const NOTICE =
  "Identities are only claimed: any client can send any User-Agent. Today's rules are applied to past requests.";
/** Anyone can make up names, so uncatalogued machines past this many share one row. */
const MOST_NAMES = 10_000;
const LONGEST_NAME = 60;
const THE_REST: Identity = { name: "(other bots)", category: "unknown" };

/** Replays logs against a site, as the guard would have judged them. */
export class Audit {
  #withoutUserAgent = 0;
  #hasTooManyNames = false;
  readonly #files: LogFile[] = [];
  readonly #formats = new Map<string, number>();
  readonly #joiner = new RequestJoiner((entry) => this.#add(entry));
  readonly #timeline = new Timeline();
  readonly #destinations = new Destinations();
  /** Each machine is followed from its first request, in case it earns a row later. */
  readonly #tallies = new Map<string, BotTally>();

  constructor(private readonly selection: Selection) {}

  /** Write a log's text to what this gives, and then end it. */
  open(): LogFile {
    const file = new LogFile((part) => this.#joiner.add(part));
    this.#files.push(file);
    return file;
  }

  /** Call it once, when every log has ended and one of them had a request. */
  report(): AuditReport {
    this.#joiner.end();
    const destinationsOf = this.#destinations.report();
    const pacer = memoryPacer();
    const bots = [...this.#tallies].flatMap(([key, tally]) => {
      const bot = tally.finish(pacer, this.#timeline);
      return tally.hasRow ? { ...bot, ...destinationsOf(key) } : [];
    });
    const formats = [...this.#formats]
      .map(([name, requests]) => ({ name, requests }))
      .sort(busiestFirst(({ name }) => name));
    bots.sort(busiestFirst(({ name }) => name));
    return {
      notice: NOTICE,
      caveats: this.#caveats(formats.map(({ name }) => name)),
      from: new Date(this.#timeline.first).toISOString(),
      to: new Date(this.#timeline.last).toISOString(),
      requests: formats.reduce((sum, { requests }) => sum + requests, 0),
      withoutUserAgent: this.#withoutUserAgent,
      unreadableLines: this.#files.reduce((sum, file) => sum + file.unreadableLines, 0),
      formats,
      categories: [...groupBy(bots, ({ category }) => category)]
        .map(([category, members]) => ({ category, bots: members.length, ...totalsOf(members) }))
        .sort(busiestFirst(({ category }) => category)),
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
    const isFollowed = client && target && this.#follow(entry, { client, method, target, header });
    if (!isFollowed) this.#timeline.add(entry.time, "others");
  }

  /** Adds a request to its machine's tally. Gives false for a tool that there is no room for. */
  #follow(entry: LogEntry, visit: Visit): boolean {
    const { client, target, header } = visit;
    const environment = this.selection.site.choose(this.selection.pinned, entry.host, header);
    const ruling = decide(environment, visit);
    const earnsRow = ruling.isBound || client.bot !== undefined || isRobotsPath(target);
    const hasName = client.bot !== undefined || this.#hasRoom(client.key, earnsRow);
    if (!hasName && !earnsRow) return false;
    const key = hasName ? client.key : THE_REST.name;
    const identity = hasName ? identityOf(client) : THE_REST;
    const tally = ensure(this.#tallies, key, () => new BotTally(identity));
    // Of several spellings of a name, the first in the alphabet stands.
    if (identity.name < tally.identity.name) tally.identity = identity;
    tally.hasRow ||= earnsRow;
    tally.add(entry, visit, environment.name, ruling);
    this.#destinations.add(key, target);
    return true;
  }

  /** A tool that has earned no row yet must leave room for those that have. */
  #hasRoom(key: string, earnsRow: boolean): boolean {
    if (key.length > LONGEST_NAME) return false;
    const most = earnsRow ? MOST_NAMES : MOST_NAMES / 2;
    const hasRoom = this.#tallies.has(key) || this.#tallies.size < most;
    this.#hasTooManyNames ||= !hasRoom;
    return hasRoom;
  }

  #caveats(formats: readonly string[]): string[] {
    return [
      formats.length > 1 &&
        `The logs mix formats (${listOf(formats)}). A request that two programs logged counts twice.`,
      [...this.#tallies.values()].some((tally) => tally.hasUncheckedDelay) &&
        "The log has whole seconds, so a delay of less than a second was not checked.",
      this.#hasTooManyNames &&
        `There are too many names to follow each, so some that came late are in ${THE_REST.name} or among the tools.`,
      this.#destinations.isPruned &&
        "There are too many sections and parameters to keep, so the counts of rare ones may be low.",
    ].filter((caveat) => caveat !== false);
  }
}
