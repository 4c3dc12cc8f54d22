import { isCurated } from "../bots/catalog.js";
import type { Rule } from "../robotstxt/document.js";
import { isWrittenFor } from "./binding.js";
import { enforcedDelay } from "./enforced-delay.js";
import type { Rulebook } from "./environment.js";
import { isRead, type Visit } from "./visit.js";

/** What a policy says of a machine's request. */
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

/** The headers of a request with credentials, and those of the Model Context Protocol. */
const API_HEADERS = [
  "authorization",
  "cookie",
  "api-key",
  "x-api-key",
  "mcp-protocol-version",
  "mcp-session-id",
];

/** The one place that decides what happens to a machine's request, for the guard, `inspect` and `audit`. */
export function decide(policy: Rulebook, visit: Visit): Ruling {
  const { client, method, target } = visit;
  // Slack sends its webhooks under the name of its link previews, which never post.
  if (!isRead(method) && client.bot?.category === "social-preview") return UNBOUND;
  const section = policy.index.follow(policy.index.keyOfClient(client));
  const rulesBind = isCrawling(visit) || isWrittenFor(section, "rules", policy.binding);
  if (!rulesBind && !isWrittenFor(section, "delay", policy.binding)) return UNBOUND;
  return {
    isBound: true,
    rule: rulesBind ? section?.ruleSet.matchComparable(target) : undefined,
    crawlDelay: section?.crawlDelay,
    enforcedDelay: section?.crawlDelay ? enforcedDelay(policy, section, visit) : undefined,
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

/** A call to the site's own API or MCP server, which `*` often closes to keep crawlers out. */
function isApiCall(visit: Visit): boolean {
  return (
    !isRead(visit.method) ||
    API_HEADERS.some((name) => visit.header(name)) ||
    /text\/event-stream/.test(visit.header("accept") ?? "")
  );
}
