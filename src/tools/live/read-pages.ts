import { type Fault, type Intent, judgePage, unread } from "../../core/review/pages/live-page.js";
import { reasonOf } from "../../node/read-file.js";
import type { OnProgress } from "../urls/read-urls.js";
import type { LiveFile } from "./file.js";
import { isOn } from "./hosts.js";
import { DEADLINE_MS, fetchPage } from "./page.js";

export interface PageResult {
  readonly url: URL;
  readonly faults: readonly Fault[];
  readonly asksForLogin?: boolean;
}

const AT_ONCE = 4;
/** A host that fails this many pages is left alone, since it may be struggling. */
const MOST_UNREAD = 12;

export const isUnread = ({ faults }: PageResult): boolean => faults[0]?.code === "unread-page";

/** Fetches and judges some pages of one host, a few at once. The results keep their order. */
export async function readPages(
  urls: readonly URL[],
  { url: site, isPublic }: LiveFile,
  intent: Intent,
  onProgress?: OnProgress,
): Promise<PageResult[]> {
  // A hidden host's twin may be production.
  const follows = (url: URL) => (intent.isHidden ? url.host === site.host : isOn(site, url));
  const results: PageResult[] = [];

  async function read(url: URL): Promise<PageResult> {
    try {
      if (results.filter(isUnread).length >= MOST_UNREAD) throw new Error("too many others failed");
      const page = await fetchPage(url, { deadline: DEADLINE_MS, publicOnly: isPublic, follows });
      return { url, faults: judgePage(page, intent), asksForLogin: page.asksForLogin };
    } catch (failure) {
      return { url, faults: [unread(reasonOf(failure))] };
    }
  }

  const queue = urls.entries();
  async function work(): Promise<void> {
    for (const [index, url] of queue) {
      results[index] = await read(url);
      onProgress?.(results.length / urls.length, site.host);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return results;
}
