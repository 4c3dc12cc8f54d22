import type { Context, MiddlewareHandler } from "hono";
import type { Handler, RequestReader } from "../core/http/exchange.js";
import { createGuard } from "../core/http/guard.js";
import type { GuardOptions } from "../core/http/guard-options.js";
import type { PolicySource } from "../core/http/policy-source.js";
import { createRobots, type RobotsOptions } from "../core/http/serve.js";
import { amend, reader as requestReader, toResponse } from "./web.js";

/** The route that Hono gives to `app.use(handler)` and to `app.use("*", handler)`. */
const EVERY_PATH = "/*";

const reader: RequestReader<Context> = {
  method: ({ req }) => req.method,
  url: ({ req }) => req.url,
  header: ({ req }, name) => req.header(name),
  hostHeader: ({ req }) => requestReader.hostHeader(req.raw),
  mount: ({ req }) => /^[^:*]+(?=\/\*$)/.exec(req.routePath)?.[0],
};

/**
 * Serves `/robots.txt`, and adds the X-Robots-Tag that the config asks for to other responses.
 *
 * @example
 * app.use(robots({ groups: [{ userAgent: "*", disallow: "/checkout" }] }));
 */
export function robots(
  source: PolicySource<Context>,
  options: RobotsOptions<Context> = {},
): MiddlewareHandler {
  return toMiddleware(createRobots(source, options, reader));
}

/**
 * Refuses self-identified bots that ask for what the config forbids. People always pass.
 *
 * @example
 * app.use(guard(config, { mode: "report", onDecision: console.log }));
 */
export function guard(
  source: PolicySource<Context>,
  options: GuardOptions<Context> = {},
): MiddlewareHandler {
  return toMiddleware(createGuard(source, options, reader));
}

function toMiddleware(handle: Handler<Context>): MiddlewareHandler {
  return async function robotsmith(context, next) {
    const outcome = await handle(context, context.req.routePath === EVERY_PATH);
    if (outcome?.answer) {
      const ours = toResponse(outcome.answer, context.req.raw);
      context.res = context.newResponse(ours.body, ours);
    } else {
      await next();
    }
    if (!outcome || !context.finalized) return;
    const amended = amend(context.res, outcome);
    // Hono would copy the headers of the response that it holds over those of the new one.
    context.res = undefined;
    context.res = amended;
  };
}
