import type { FastifyPluginCallback, FastifyRequest } from "fastify";
import type { Answer, Handler, Outcome, RequestReader } from "../core/http/exchange.js";
import { createGuard } from "../core/http/guard.js";
import type { GuardOptions } from "../core/http/guard-options.js";
import type { PolicySource } from "../core/http/policy-source.js";
import { createRobots, type RobotsOptions } from "../core/http/serve.js";
import { amendOnWrite, carryOut, readHeader, readHostHeader } from "./node-http.js";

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
      const send = ({ status, headers, text }: Answer, outcome: Outcome) => {
        // The reply's own headers, and those of later hooks, reach Node's response only at the end.
        amendOnWrite(reply.raw, outcome);
        reply.code(status).headers(headers).send(text);
      };
      carryOut(handle(request, !app.prefix), reply.raw, send, next);
    });
    done();
  };
  return Object.assign(robotsmith, {
    // Without this mark, the hook would apply only to the plugin's own routes, and it has none.
    [Symbol.for("skip-override")]: true,
    // Fastify 4 has no `request.host`, so staging would get production's rules.
    [Symbol.for("plugin-meta")]: { name: "robotsmith", fastify: ">=5" },
  });
}
