import { type Diagnostic, error, warning } from "../../core/diagnostic.js";
import { readTagLines, TAG_HEADER, type Tag } from "../../core/site/tag-header.js";
import { isNoindex } from "../../core/site/tags.js";
import { requireTarget } from "../../core/site/target.js";
import { show } from "../../core/wording.js";

/** The X-Robots-Tag that came with one response. */
export interface PageTags {
  /** Where any redirects ended. */
  readonly path: string;
  readonly tags: readonly Tag[];
}

/** What could not be read is missing. */
export interface LiveTags {
  readonly file?: PageTags;
  readonly home?: PageTags;
}

const MAIN_AUDIENCES = [undefined, "googlebot", "bingbot"];

export function tagsOf({ url, headers }: Response): PageTags {
  return { path: requireTarget(url), tags: readTagLines([headers.get(TAG_HEADER) ?? ""]) };
}

/** Whether a live site that should be in search results looks like a hidden environment. */
export function findHiding({ file, home }: LiveTags): Diagnostic[] {
  const fix =
    "If this is production, check its ROBOTS_ENV and the hosts of your hidden environments. If it is meant to be hidden, name its environment with --env.";
  if (home && isHidden(home)) {
    const message = `The home page, ${show(home.path)}, is sent with X-Robots-Tag: noindex, so search engines drop it. ${fix}`;
    return [error("site-noindex", message)];
  }
  if (file && isHidden(file)) {
    const message = `The file is sent with X-Robots-Tag: noindex. That is harmless on this file alone, but search engines drop any page that gets it too. ${fix}`;
    return [warning("site-noindex", message)];
  }
  return [];
}

function isHidden({ tags }: PageTags): boolean {
  return tags.some(({ agent, values }) => MAIN_AUDIENCES.includes(agent) && isNoindex(values));
}
