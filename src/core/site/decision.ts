import { isCurated } from "../bots/catalog.js";
import type { Rule } from "../robotstxt/document.js";
import type { Rulebook } from "./binding.js";
import { isWrittenFor } from "./binding.js";
import { enforcedDelay } from "./enforced-delay.js";
import { isRead, type Visit } from "./visit.js";

/** What the rules say of a machine's request. */
export interface Ruling {
  /** Whether the rules apply to this request at all. If not, the other members are empty. */
  readonly isBound: boolean;
  /** The rule that decides the path. A Disallow refuses the request. */
  readonly rule: Rule | undefined;
  /** The seconds that the file asks the machine to wait. */
  readonly crawlDelay: number | undefined;
  /** The seconds that pacing holds it to, if this request is paced. */
  readonly enforcedDelay: number | undefined;
}

const UNBOUND: Ruling = {
  isBound: false,
  rule: undefined,
  crawlDelay: undefined,
  enforcedDelay: undefined,
};

/** A client with one of these was let in by the site's owner, and did not come by crawling. */
const CREDENTIAL_HEADERS = [
  "authorization",
  "x-api-key",
  "api-key",
  "apikey",
  "x-api-token",
  "x-auth-token",
  "x-access-token",
];
/** Crawlers keep cookies too, so a cookie is a sign of a session only when an assistant sends it. */
const SESSION_HEADERS = ["cookie", "mcp-protocol-version", "mcp-session-id"];

/**
 * The one place that decides what happens to a machine's request, for the guard, `inspect` and
 * `audit`. A guard that does not pace leaves delays out, and saves the work.
 */
export function decide(rulebook: Rulebook, visit: Visit, withDelays = true): Ruling {
  const { client, method, target } = visit;
  // Slack sends its webhooks under the name of its link previews, which never post.
  if (!isRead(method) && client.bot?.category === "social-preview") return UNBOUND;
  const section = rulebook.index.follow(rulebook.index.keyOfClient(client));
  const hasOwnRules = isWrittenFor(section, "rules", rulebook.binding);
  const mayBind = hasOwnRules || isCrawling(visit);
  const rule = mayBind ? section?.ruleSet.matchComparable(target) : undefined;
  const crawlDelay = withDelays ? section?.crawlDelay : undefined;
  // Credentials take several headers to find, so they are looked for only where they matter.
  const isRestricted = mayBind && !hasOwnRules && (rule?.type === "disallow" || crawlDelay);
  const rulesBind = isRestricted ? !CREDENTIAL_HEADERS.some(visit.header) : mayBind;
  if (!rulesBind && !isWrittenFor(section, "delay", rulebook.binding)) return UNBOUND;
  return {
    isBound: true,
    rule: rulesBind ? rule : undefined,
    crawlDelay,
    enforcedDelay: section && crawlDelay ? enforcedDelay(rulebook, section, visit) : undefined,
  };
}

/** Whether this is the kind of request that `*` is written for. */
function isCrawling(visit: Visit): boolean {
  const { client, method, target } = visit;
  // RFC 8615: certificate checks and other protocols, which break if they are refused.
  if (!client.isCrawler || target.startsWith("/.well-known/")) return false;
  if (client.bot?.category === "ai-assistant") return !isApiCall(visit);
  // An unfamiliar "bot" that posts is far more likely a webhook than a crawler.
  return isRead(method) || isCurated(client.bot);
}

/** Whether an assistant calls the site's API or MCP server, which `*` often closes to crawlers. */
function isApiCall(visit: Visit): boolean {
  return (
    !isRead(visit.method) ||
    SESSION_HEADERS.some(visit.header) ||
    /text\/event-stream/.test(visit.header("accept") ?? "")
  );
}
