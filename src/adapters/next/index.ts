import { type NextRequest, NextResponse } from "next/server.js";
import { type Diagnostic, formatDiagnostic, warning } from "../../core/diagnostic.js";
import type { RequestReader } from "../../core/http/exchange.js";
import { warnOnce } from "../../core/http/faults.js";
import { createGuard } from "../../core/http/guard.js";
import type { GuardOptions } from "../../core/http/guard-options.js";
import type { PolicySource } from "../../core/http/policy-source.js";
import { createRobots, type RobotsOptions } from "../../core/http/serve.js";
import { ROBOTS_PATH } from "../../core/robotstxt/path.js";
import type { Policy } from "../../core/site/policy.js";
import { toWebHandler, type WebHandler, reader as webReader } from "../web.js";
import { EVERY_PATH, matchesEveryPath } from "./matcher.js";
import { wasChecked } from "./start.js";

export { withRobots } from "./with-robots.js";
export type { WebHandler };

const reader: RequestReader<NextRequest> = {
  ...webReader,
  hasWarned: wasChecked(),
  // Under a basePath, `withRobots` redirects crawlers to the file there.
  url: ({ url, nextUrl }) =>
    nextUrl.basePath && nextUrl.pathname === ROBOTS_PATH ? ROBOTS_PATH : url,
};

const PROXY_NEEDED = warning(
  "proxy-needed",
  `The route answered /robots.txt, so the proxy is not sending X-Robots-Tag, and a hidden environment gets the closed file. Call robots(config) in proxy.ts (middleware.ts before Next 16), beside the app folder, with "${EVERY_PATH}" in its matcher.`,
);

const NARROW_MATCHER = warning(
  "narrow-matcher",
  `What the proxy's matcher leaves out gets no X-Robots-Tag, so a hidden environment gets the closed file. Add "${EVERY_PATH}" to the matcher.`,
);

/**
 * The handler of `app/robots.txt/route.ts`, which answers where the proxy has not. A route cannot
 * send X-Robots-Tag on other pages, so it gives every hidden environment the closed file.
 *
 * @example
 * export const GET = robotsRoute(robotsConfig);
 */
export function robotsRoute(
  source: PolicySource<NextRequest>,
  options: RobotsOptions<NextRequest> = {},
): (request: NextRequest) => Promise<Response> {
  const routeReader = { ...reader, url: () => ROBOTS_PATH };
  const serve = toWebHandler(createRobots(source, options, routeReader, untagged(PROXY_NEEDED)));
  return async function GET(request) {
    // Next freezes this route at build time unless the handler reads its request.
    request.headers.get("host");
    return serve(request, () => new Response(undefined, { status: 405 }));
  };
}

/**
 * A proxy that serves `/robots.txt` and sends X-Robots-Tag. Call it for every request, and pass the
 * rest of your proxy as its second argument, since it also returns a response for a page that it
 * only tags.
 *
 * @example
 * const serve = robots(robotsConfig);
 * export const proxy = (request) => serve(request, () => authenticate(request));
 */
export function robots(
  source: PolicySource<NextRequest>,
  options: RobotsOptions<NextRequest> = {},
): WebHandler<NextRequest> {
  const untaggedText = untagged(NARROW_MATCHER);
  const textOf = (policy: Policy) => (matchesEveryPath() ? policy.text : untaggedText(policy));
  return toWebHandler(createRobots(source, options, reader, textOf), () => NextResponse.next());
}

/**
 * A proxy that refuses self-identified bots that ask for what the config forbids.
 *
 * @example
 * const refuse = guard(robotsConfig);
 * export const proxy = (request) => refuse(request, () => authenticate(request));
 */
export function guard(
  source: PolicySource<NextRequest>,
  options: GuardOptions<NextRequest> = {},
): WebHandler<NextRequest> {
  return toWebHandler(createGuard(source, options, reader));
}

/** Gives the file for a site whose pages may lack their tags, and says once why they do. */
function untagged(cause: Diagnostic): (policy: Policy) => string {
  const warn = warnOnce();
  return ({ tags, staticText }) => {
    if (tags.rules.length > 0) warn(formatDiagnostic(cause));
    return staticText;
  };
}
