import { andThen } from "../async.js";
import { ensure } from "../collections.js";
import { fnv1a } from "../hash.js";
import { isRobotsPath, targetOf } from "../robotstxt/path.js";
import type { Policy } from "../site/policy.js";
import { resolveTarget } from "../site/target.js";
import { isRead } from "../site/visit.js";
import { isAmended } from "./amend.js";
import { cachingOf, type Hosts } from "./caching.js";
import {
  type Answer,
  type Handler,
  type Outcome,
  type RequestReader,
  textAnswer,
  uncachedAnswer,
} from "./exchange.js";
import { checkOptions, HEADER_TEXT } from "./options.js";
import {
  openSource,
  type PolicySource,
  SOURCE_OPTIONS,
  type SourceOptions,
} from "./policy-source.js";

export interface RobotsOptions<R> extends SourceOptions<R> {
  /** Defaults to `public, max-age=3600`. */
  readonly cacheControl?: string | undefined;
}

/** The answers to a request for one file. */
interface Rendering {
  readonly etag: string;
  readonly whole: Answer;
  readonly notModified: Answer;
}

/** RFC 9309 §2.3.1: on a 5xx crawlers wait, where a 404 or an empty file would open the whole site. */
const UNAVAILABLE = uncachedAnswer(503, "robots.txt is unavailable. Try again later.", 60);

/** Answers GET and HEAD of `/robots.txt`, and tags other responses as the policy asks. */
export function createRobots<R>(
  source: PolicySource<R>,
  options: RobotsOptions<R>,
  reader: RequestReader<R>,
  textOf: (policy: Policy, request: R) => string = ({ text }) => text,
): Handler<R> {
  checkOptions(options, { ...SOURCE_OPTIONS, cacheControl: HEADER_TEXT });
  const { cacheControl = "public, max-age=3600" } = options;
  const policies = openSource(source, options, reader);
  const renderings = new WeakMap<Policy, Map<string, Rendering>>();
  const mayTag = policies.site?.policies.some(({ tags }) => tags.rules.length > 0) ?? true;
  const hasTenants = typeof source === "function" && !source.isOneSite;

  function hostsOf(request: R): Hosts | undefined {
    // A framework takes the host from no headers but these two. The option may read any.
    const forwarded = reader.header(request, "x-forwarded-host");
    const isForwarded = forwarded !== undefined && forwarded !== reader.header(request, "host");
    const mayDiffer = isForwarded || options.host !== undefined;
    if (!mayDiffer && !reader.header(request, "forwarded")) return undefined;
    const header = reader.header(request, "host");
    return { header, chosen: policies.hostOf(request), mayCrossTenants: hasTenants && mayDiffer };
  }

  function answerFor(request: R, policy: Policy, canTag: boolean): Answer {
    const text = canTag ? textOf(policy, request) : policy.staticText;
    const byText = ensure(renderings, policy, () => new Map());
    const { etag, whole, notModified } = ensure(byText, text, () => render(text, cacheControl));
    return matchesEtag(reader.header(request, "if-none-match"), etag) ? notModified : whole;
  }

  return function serve(request, canTag = true) {
    const url = reader.url(request);
    const wantsFile = isRobotsPath(targetOf(url) ?? "") && isRead(reader.method(request));
    if (!wantsFile && !mayTag) return undefined;
    return andThen(policies.find(request), (policy): Outcome | undefined => {
      if (!policy) return wantsFile ? { answer: UNAVAILABLE, tags: [] } : undefined;
      const target = resolveTarget(url) ?? "/";
      const outcome = {
        answer: wantsFile ? answerFor(request, policy, canTag) : undefined,
        tags: policy.tags.linesAt(target),
        caching: cachingOf(policy, target, hostsOf(request)),
      };
      return isAmended(outcome) ? outcome : undefined;
    });
  };
}

function render(text: string, cacheControl: string): Rendering {
  const etag = `"${text.length.toString(36)}-${fnv1a(text).toString(36)}"`;
  const headers = { ETag: etag, "Cache-Control": cacheControl };
  return {
    etag,
    whole: textAnswer(200, text, headers),
    notModified: { status: 304, headers, body: undefined },
  };
}

/** RFC 9110 §13.1.2: a list or `*`, compared weakly, since a proxy that compresses adds `W/`. */
function matchesEtag(ifNoneMatch: string | undefined, etag: string): boolean {
  return ifNoneMatch !== undefined && (ifNoneMatch === "*" || ifNoneMatch.includes(etag));
}
