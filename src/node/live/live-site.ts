import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import { MAX_FILE_SIZE } from "../../core/robotstxt/lines.js";
import { ROBOTS_PATH } from "../../core/robotstxt/path.js";
import { parseUrl } from "../../core/url.js";
import { show } from "../../core/wording.js";
import { fileError, reasonOf } from "../read-file.js";
import { readAtMost } from "../read-stream.js";
import { type LiveTags, type PageTags, tagsOf } from "./live-tags.js";

/** A live site's robots.txt and indexing headers, as a crawler would get them. */
export interface LiveSite {
  readonly url: string;
  /** Missing if the site gives no file. */
  readonly bytes?: Uint8Array;
  /** Without a file crawlers allow everything, but nothing while the site is down. */
  readonly isDown?: boolean;
  readonly tags: LiveTags;
  readonly findings: Diagnostic[];
}

/** RFC 9309 §2.3.1.2 */
const MOST_REDIRECTS = 5;
const DEADLINE_MS = 10_000;

export async function fetchSite(site: string, deadline = DEADLINE_MS): Promise<LiveSite> {
  const given = parseUrl(site);
  if (!given) throw fileError(site, "unreachable-site", "This is not a valid URL.");
  const url = given.pathname.endsWith(".txt") ? given : new URL(ROBOTS_PATH, site);
  const file = await fetchFile(url, deadline).catch((failure) => {
    throw fileError(
      url.href,
      "unreachable-site",
      `Cannot fetch the file (${reasonOf(failure)}). A crawler that cannot either treats the whole site as closed.`,
    );
  });
  // A file at another path is a copy, and the site that holds it is not the one that it is about.
  if (url.pathname !== ROBOTS_PATH || file.isDown) return { ...file, url: url.href, tags: {} };
  try {
    const home = await fetchHome(url, deadline);
    return { ...file, url: url.href, tags: { ...file.tags, home } };
  } catch (failure) {
    const message = `Cannot read the home page (${reasonOf(failure)}), so its X-Robots-Tag is unknown. Let the User-Agent "robotsmith" fetch it.`;
    const findings = [...file.findings, warning("unread-home-page", message)];
    return { ...file, url: url.href, findings };
  }
}

async function fetchFile(url: URL, deadline: number): Promise<Omit<LiveSite, "url">> {
  const response = await follow(url, deadline);
  if (!response) {
    const message = `The file redirects more than ${MOST_REDIRECTS} times. Crawlers give up, and may fetch everything. Serve it directly.`;
    return { tags: {}, findings: [error("site-redirect", message)] };
  }
  if (!response.ok) {
    await response.body?.cancel();
    return fromStatus(response.status);
  }
  const bytes = await readAtMost(response.body, MAX_FILE_SIZE);
  if (!bytes) throw new Error("it is over the limit of 10 MiB");
  return { bytes, tags: { file: tagsOf(response) }, findings: [...findOddities(url, response)] };
}

async function fetchHome(site: URL, deadline: number): Promise<PageTags> {
  const response = await follow(new URL("/", site), deadline);
  if (!response) throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
  await response.body?.cancel();
  // The app's own 404 has its headers. A firewall's refusal or a proxy's error does not.
  if (!response.ok && response.status !== 404) throw new Error(`it answers ${response.status}`);
  return tagsOf(response);
}

/** The response that the redirects lead to, unless there are too many. */
async function follow(start: URL, deadline: number): Promise<Response | undefined> {
  const signal = AbortSignal.timeout(deadline);
  let url = start;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await fetch(url, {
      signal,
      redirect: "manual",
      headers: { "User-Agent": "robotsmith" },
    });
    const location = !response.ok && response.status < 400 && response.headers.get("location");
    if (!location) return response;
    await response.body?.cancel();
    url = new URL(location, url);
    if (!/^https?:$/.test(url.protocol)) throw new Error(`it redirects to ${show(url.href)}`);
  }
  return undefined;
}

function* findOddities(asked: URL, { url, headers }: Response): Iterable<Diagnostic> {
  if (new URL(url).pathname !== asked.pathname) {
    const message = `The file redirects to ${show(url)}. Crawlers take what is there for your rules; if it is a login page, they may fetch everything. Serve the file directly.`;
    yield warning("site-redirect", message);
  }
  const type = headers.get("content-type") ?? "";
  if (!/^text\/plain\b/i.test(type)) {
    const message = `The file is served as ${show(type)}, which some crawlers do not read. Serve it as text/plain.`;
    yield warning("site-content-type", message);
  }
}

/** RFC 9309 §2.3.1.3 and §2.3.1.4. Google counts 429 with the server errors. */
function fromStatus(status: number): Omit<LiveSite, "url"> {
  if (status >= 500 || status === 429) {
    const message = `The site answers ${status}, so crawlers treat all of it as closed and stop crawling. Make /robots.txt answer 200.`;
    return { isDown: true, tags: {}, findings: [error("site-unavailable", message)] };
  }
  const message = `The site answers ${status}, so crawlers take it to have no rules and may fetch everything. Make /robots.txt answer 200.`;
  return { tags: {}, findings: [error("site-missing-file", message)] };
}
