import type { FastifyPluginCallback, FastifyRequest } from "fastify";
import type { Answer, Handler, RequestReader } from "../core/http/exchange.js";
import { createGuard } from "../core/http/guard.js";
import type { GuardOptions } from "../core/http/guard-options.js";
import type { PolicySource } from "../core/http/policy-source.js";
import { createRobots, type RobotsOptions } from "../core/http/serve.js";
import { carryOut, readHeader, readHostHeader } from "./node-http.js";

const reader: RequestReader<FastifyRequest> = {
  method: (request) => request.method,
  url: (request) => request.originalUrl,
  header: readHeader,
  hostHeader: readHostHeader,
  host: (request) => request.host,
  mount: (request) => request.server.prefix,
  address: (request) => request.ip,
};

/**
 * Serves `/robots.txt`, and adds the X-Robots-Tag that the config asks for to other responses.
 *
 * @example
 * app.register(robots({ groups: [{ userAgent: "*", disallow: "/checkout" }] }));
 */
export function robots(
  source: PolicySource<FastifyRequest>,
  options: RobotsOptions<FastifyRequest> = {},
): FastifyPluginCallback {
  return toPlugin(createRobots(source, options, reader));
}

/**
 * Refuses self-identified bots that ask for what the config forbids. People always pass.
 *
 * @example
 * app.register(guard(config, { mode: "report", onDecision: console.log }));
 */
export function guard(
  source: PolicySource<FastifyRequest>,
  options: GuardOptions<FastifyRequest> = {},
): FastifyPluginCallback {
  return toPlugin(createGuard(source, options, reader));
}

function toPlugin(handle: Handler<FastifyRequest>): FastifyPluginCallback {
  const robotsmith: FastifyPluginCallback = (app, _options, done) => {
    app.addHook("onRequest", (request, reply, next) => {
      const send = ({ status, headers, body }: Answer) =>
        reply.code(status).headers(headers).send(body);
      carryOut(handle(request, !app.prefix), reply.raw, send, next);
    });
    done();
  };
  // Without this mark, the hook would apply only to the plugin's own routes, and it has none.
  return Object.assign(robotsmith, { [Symbol.for("skip-override")]: true });
}
