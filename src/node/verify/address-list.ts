import type { BlockList } from "node:net";
import { isWithin } from "../../core/http/clock.js";
import type { IsGenuine, ReportFault } from "../../core/http/guard-options.js";
import { messageOf } from "../../core/wording.js";
import { net } from "../builtins.js";
import { readAtMost } from "../read-stream.js";
import { ipVersionOf } from "./address.js";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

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
export function addressList(url: string, fetch: Fetch, refreshInterval: number) {
  let ranges = new (net().BlockList)();
  let refreshing: Promise<void> | undefined;
  let downloadedAt = -Infinity;
  let failedAt = -Infinity;

  async function refresh(report: ReportFault): Promise<void> {
    try {
      ranges = await download(url, fetch);
      downloadedAt = Date.now();
    } catch (cause) {
      failedAt = Date.now();
      report(new Error(`Cannot refresh ${url}: ${messageOf(cause)}`, { cause }));
    }
    refreshing = undefined;
  }

  return async function includes(address: string, report: ReportFault): Promise<IsGenuine> {
    const isResting = isWithin(Math.min(RETRY_MS, refreshInterval), failedAt);
    if (!isResting && !isWithin(refreshInterval, downloadedAt)) refreshing ??= refresh(report);
    const isListed = () => ranges.check(address, ipVersionOf(address));
    if (isListed()) return true;
    // An address may be new since the last download, so a "no" waits for the one under way.
    if (refreshing && (await refreshing.then(isListed))) return true;
    return isWithin(refreshInterval + OVERDUE_MS, downloadedAt) ? false : undefined;
  };
}

async function download(url: string, fetch: Fetch): Promise<BlockList> {
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_DEADLINE_MS) });
  const bytes = await readAtMost(response.body, MOST_BYTES);
  if (!response.ok) throw new Error(`the status is ${response.status}`);
  if (!bytes) throw new Error("it is over 2 MiB");
  const { prefixes = [] }: ListFile = JSON.parse(new TextDecoder().decode(bytes));
  // Taken at its word, an empty or garbled list would make an impostor of the real bot.
  if (prefixes.length === 0) throw new Error("it lists no addresses");
  const ranges = new (net().BlockList)();
  for (const { ipv4Prefix, ipv6Prefix } of prefixes) {
    const [network = "", bits = ""] = (ipv4Prefix ?? ipv6Prefix ?? "").split("/");
    ranges.addSubnet(network, Number.parseInt(bits, 10), ipVersionOf(network));
  }
  return ranges;
}
