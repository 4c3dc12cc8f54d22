import { CODE_CONFIG, DATA_CONFIG } from "../../node/load-config.js";

/** YAML and JSON are `data`; JavaScript and TypeScript are `code`. */
export type SourceKind = "robots.txt" | "data" | "code";

/** In a config, the line would be indented. */
const OPENS_GROUP = /^user[- ]?agent/im;
const CODE_LINE = /^[ \t]*(?:import|export|module\.exports)\b/m;
const JSON_START = /^\s*\{\s*["}]/;
/** The keys of a config that are not also lines of a robots.txt, as License is. */
const CONFIG_LINE =
  /^[ \t{-]*["']?(?:groups|origin|sitemaps|locales|directives|robots[-_]?tag|environments|expect)["']?[ \t]*:|^[ \t]*- [ {]*(?:userAgent|bots):/im;

export function isSiteUrl(name: string): boolean {
  return /^https?:\/\//i.test(name);
}

export function kindOfName(name: string): SourceKind | undefined {
  if (DATA_CONFIG.test(name)) return "data";
  if (CODE_CONFIG.test(name)) return "code";
  return /\.txt$/i.test(name) ? "robots.txt" : undefined;
}

/** For what has no telling name, such as a pipe. Read as a robots.txt, a config gives wrong rules. */
export function kindOfText(text: string): SourceKind {
  if (OPENS_GROUP.test(text)) return "robots.txt";
  if (CODE_LINE.test(text)) return "code";
  return JSON_START.test(text) || CONFIG_LINE.test(text) ? "data" : "robots.txt";
}
