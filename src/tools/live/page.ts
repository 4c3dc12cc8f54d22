import { type DefaultTreeAdapterTypes as Html, parse } from "parse5";
import type { LivePage } from "../../core/review/pages/live-page.js";
import { readTagLines, spellTagValues, type Tag } from "../../core/site/tag-header.js";
import { parseUrl } from "../../core/url.js";
import { type FetchOptions, fetchUrl, readBody } from "../http-client.js";

export const DEADLINE_MS = 10_000;
const MOST_BYTES = 10 * 2 ** 20;
const CANONICAL_HEADER = /<([^<>]*)>[^<,]*;\s*rel="?canonical\b/gi;

/** Whether a redirect leads to a login, such as `/users/sign_in` or `/oauth2/authorize`. */
export function isLogin({ host, pathname }: URL): boolean {
  return /\b(?:log[-_]?[io]n|sign[-_]?in|sso|saml|o?auth\d?|authorize)\b/i.test(host + pathname);
}

/** What a page says about indexing. It throws if the site cannot be reached, or breaks off. */
export async function fetchPage(start: URL, options: FetchOptions): Promise<LivePage> {
  const fetched = await fetchUrl(start, options);
  const { url, status, headers, location, body } = fetched;
  const isHtml = status < 300 && /html/i.test(headers["content-type"]?.[0] ?? "html");
  const html = isHtml ? new TextDecoder().decode(await readBody(fetched, MOST_BYTES)) : "";
  body.destroy();
  const { metaTags, canonicals } = readHtml(html);
  const linked = [...(headers.link?.join() ?? "").matchAll(CANONICAL_HEADER)].map(
    ([, href]) => href,
  );
  return {
    url,
    status,
    location,
    asksForLogin: status === 401 || (!isLogin(start) && isLogin(location ?? url)),
    headerTags: readTagLines(headers["x-robots-tag"] ?? []),
    metaTags,
    canonicals: [...canonicals, ...linked].flatMap((href = "") => parseUrl(href, url) ?? []),
  };
}

/** Google obeys a robots meta tag anywhere, and Next streams one into the body. */
function readHtml(html: string): { metaTags: Tag[]; canonicals: string[] } {
  const [metaTags, canonicals]: [Tag[], string[]] = [[], []];
  // Without scripting, what is in <noscript> is markup too.
  const nodes: Html.Node[] = [parse(html, { scriptingEnabled: false })];
  for (const node of nodes) {
    if ("childNodes" in node) for (const child of node.childNodes) nodes.push(child);
    if (!("attrs" in node)) continue;
    const attribute = (wanted: string) =>
      node.attrs.find(({ name }) => name === wanted)?.value.trim() ?? "";
    const name = node.tagName === "meta" && attribute("name").toLowerCase();
    if (name) {
      // People also write "noindex nofollow" and "noindex; nofollow".
      const content = attribute("content").replace(/\b(no\w+)[\s;]+/gi, "$1,");
      metaTags.push({
        agent: name === "robots" ? undefined : name,
        values: spellTagValues([content]),
      });
    }
    if (node.tagName === "link" && /\bcanonical\b/i.test(attribute("rel")))
      canonicals.push(attribute("href"));
  }
  return { metaTags, canonicals };
}
