import { BlockList } from "node:net";
import { isWithin } from "../../core/http/clock.js";
import type { Report, Verdict } from "../../core/http/guard-options.js";
import { messageOf } from "../../core/wording.js";
import { readAtMost } from "../read-stream.js";
import { ipVersionOf } from "./address.js";

export interface ListOptions {
  readonly fetch: (url: string, init: RequestInit) => Promise<Response>;
  readonly refreshInterval: number;
}

/** The format in which operators publish their ranges (draft-illyes-webbotauth-jafar). */
interface ListFile {
  readonly prefixes?: readonly { readonly ipv4Prefix?: string; readonly ipv6Prefix?: string }[];
}

const DOWNLOAD_DEADLINE_MS = 10_000;
const RETRY_MS = 60_000;
/** Operators add addresses, so a list whose refresh is this late can only say "yes". */
const OVERDUE_MS = 24 * 60 * 60 * 1000;
const MOST_BYTES = 2 * 2 ** 20;

/** An operator's published address ranges, fetched on first use and refreshed in the background. */
export class AddressList {
  #ranges = new BlockList();
  #refreshing: Promise<void> | undefined;
  #downloadedAt = -Infinity;
  #failedAt = -Infinity;

  constructor(
    private readonly url: string,
    private readonly options: ListOptions,
  ) {}

  async includes(address: string, report: Report): Promise<Verdict> {
    const { refreshInterval } = this.options;
    const isResting = isWithin(Math.min(RETRY_MS, refreshInterval), this.#failedAt);
    if (!isResting && !isWithin(refreshInterval, this.#downloadedAt)) {
      this.#refreshing ??= this.#refresh(report);
    }
    const isListed = this.#has(address);
    if (isListed || !this.#refreshing) return isListed;
    // An address may be new since the last download, so a "no" waits for the one under way.
    await this.#refreshing;
    return this.#has(address);
  }

  #has(address: string): Verdict {
    if (this.#ranges.check(address, ipVersionOf(address))) return true;
    const isCurrent = isWithin(this.options.refreshInterval + OVERDUE_MS, this.#downloadedAt);
    return isCurrent ? false : undefined;
  }

  async #refresh(report: Report): Promise<void> {
    try {
      this.#ranges = await this.#download();
      this.#downloadedAt = Date.now();
    } catch (cause) {
      this.#failedAt = Date.now();
      report(new Error(`Cannot refresh ${this.url}: ${messageOf(cause)}`, { cause }));
    }
    this.#refreshing = undefined;
  }

  async #download(): Promise<BlockList> {
    const response = await this.options.fetch(this.url, {
      signal: AbortSignal.timeout(DOWNLOAD_DEADLINE_MS),
    });
    const bytes = await readAtMost(response.body, MOST_BYTES);
    if (!response.ok || !bytes) {
      throw new Error(response.ok ? "it is over 2 MiB" : `the status is ${response.status}`);
    }
    const { prefixes = [] }: ListFile = JSON.parse(new TextDecoder().decode(bytes));
    // Taken at its word, an empty or garbled list would make an impostor of the real bot.
    if (prefixes.length === 0) throw new Error("it lists no addresses");
    const ranges = new BlockList();
    for (const { ipv4Prefix, ipv6Prefix } of prefixes) {
      const [network = "", bits = ""] = (ipv4Prefix ?? ipv6Prefix ?? "").split("/");
      ranges.addSubnet(network, Number.parseInt(bits, 10), ipVersionOf(network));
    }
    return ranges;
  }
}
