import { getRequestListener } from "@hono/node-server";
import connect from "connect";
import express5 from "express";
import express4 from "express4";
import Fastify from "fastify";
import { Hono } from "hono";
import Koa3 from "koa";
import mount from "koa-mount";
import Koa2 from "koa2";
import { NextRequest } from "next/server.js";
import supertest from "supertest";
import { vi } from "vitest";
import * as forExpress from "../../src/adapters/express.js";
import * as forFastify from "../../src/adapters/fastify.js";
import * as forFetch from "../../src/adapters/fetch.js";
import * as forHono from "../../src/adapters/hono.js";
import * as forKoa from "../../src/adapters/koa.js";
import * as forNext from "../../src/adapters/next/index.js";
import { listen, urlOf } from "./net.js";

/**
 * The same small app on each framework: /missing is its 404, /boom throws, ?tag= sets the app's own
 * X-Robots-Tag, and everything else says "app". The setting `headers` adds to what it sends.
 */

function ownHeaders(url, { headers }) {
  const tag = new URLSearchParams(url.split("?")[1]).get("tag");
  return { ...headers, ...(tag && { "X-Robots-Tag": tag }) };
}

const statusOf = (url) => ({ "/missing": 404, "/boom": 500 })[url] ?? 200;

const onExpress = (express) => (middleware, settings) => {
  const app = express()
    .set("trust proxy", settings.trustProxy ? 1 : false)
    .set("env", "test");
  return app.use(settings.under ?? "/", ...middleware).use((request, response, next) => {
    if (request.path === "/missing") return next();
    if (request.path === "/boom") throw new Error("boom");
    response.set(ownHeaders(request.url, settings)).send("app");
  });
};

const nodeApp = (settings) => (request, response) =>
  response.writeHead(statusOf(request.url), ownHeaders(request.url, settings)).end("app");

const onNode = (middleware, settings) => (request, response) =>
  middleware.reduceRight(
    (next, each) => () => each(request, response, next),
    () => nodeApp(settings)(request, response),
  )();

const onConnect = (middleware, settings) =>
  middleware
    .reduce((app, each) => app.use(settings.under ?? "/", each), connect())
    .use(nodeApp(settings));

const onKoa = (Koa) => (middleware, settings) => {
  const app = new Koa({ proxy: settings.trustProxy, maxIpsCount: 1 });
  app.silent = true;
  for (const each of middleware) app.use(mount(settings.under ?? "/", each));
  app.use((context) => {
    if (context.path === "/missing") return;
    if (context.path === "/boom") throw new Error("boom");
    context.set(ownHeaders(context.url, settings));
    context.body = "app";
  });
  return app.callback();
};

async function onFastify(plugins, settings) {
  const app = Fastify({
    trustProxy: settings.trustProxy && "127.0.0.1",
    // Fastify would refuse a broken escape before any hook saw it.
    rewriteUrl: ({ url }) => url.replaceAll("%", "%25"),
  });
  for (const plugin of plugins) app.register(plugin);
  app.all("/*", (request, reply) => {
    if (request.url === "/missing") return reply.callNotFound();
    if (request.url === "/boom") throw new Error("boom");
    return reply.headers(ownHeaders(request.originalUrl, settings)).send("app");
  });
  await app.ready();
  return app.routing;
}

function onHono(middleware, settings) {
  const app = new Hono().use(settings.under ?? "*", ...middleware);
  app.onError((_error, context) => context.text("boom", 500));
  app.all("*", (context) => {
    if (context.req.path === "/missing") return context.notFound();
    if (context.req.path === "/boom") throw new Error("boom");
    return context.text("app", 200, ownHeaders(context.req.url, settings));
  });
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  // Hono's server for Node would refuse an escaped dot segment or a backslash, which other runtimes resolve.
  return (request, response) =>
    listener(
      Object.assign(request, {
        url: request.url
          .replace(/%2e/gi, ".")
          .replace(/\\(?<=^[^?]*)/g, "/")
          .replace(/\\/g, "%5C"),
      }),
      response,
    );
}

const onWeb = (WebRequest) => (middleware, settings) => async (incoming, outgoing) => {
  const { url, method, headers } = incoming;
  const request = new WebRequest(
    url.startsWith("/") ? `http://localhost${url}` : new URL(url, "http://localhost"),
    { method, headers },
  );
  const app = () =>
    new Response("app", { status: statusOf(url), headers: ownHeaders(url, settings) });
  const response = await middleware.reduceRight((next, each) => () => each(request, next), app)();
  outgoing
    .writeHead(response.status, Object.fromEntries(response.headers))
    .end(Buffer.from(await response.arrayBuffer()));
};

/** Reads a header of whatever an adapter gives to the app's functions. */
const headerOf = (request, name) =>
  request.headers?.get?.(name) ?? request.headers?.[name] ?? request.req?.header?.(name);

function adapter(name, module, build, { isWeb = false, trustsProxy = !isWeb } = {}) {
  return {
    name,
    isWeb,
    /** Whether the framework has a setting that `trustProxy` turns on. */
    trustsProxy,
    ...module,
    /** Options under which the client's address is what a trusted proxy put in X-Forwarded-For. */
    addressOptions: trustsProxy
      ? {}
      : {
          clientAddress: (request) =>
            headerOf(request, "x-forwarded-for")?.split(", ").at(-1) ?? "127.0.0.1",
        },
    /** The same for the host and X-Forwarded-Host. */
    hostOptions: trustsProxy
      ? {}
      : { host: (request) => headerOf(request, "x-forwarded-host") ?? headerOf(request, "host") },
    headerOf,
    hostOf: (request) => headerOf(request, "host"),
    async start(middleware, settings = {}) {
      const url = urlOf(await listen(await build([middleware].flat(), settings)));
      return Object.assign(supertest(url), { url });
    },
  };
}

/** Next as if its build sent noindex to every host, so that the policy alone chooses the file. */
const builtNext = {
  ...forNext,
  robots(source, options) {
    const build = { environments: [{ hosts: [], hide: "noindex" }], proxied: [] };
    vi.stubEnv("NEXT_PUBLIC_ROBOTSMITH_BUILD", JSON.stringify(build));
    vi.spyOn(console, "error").mockImplementation(() => {});
    return forNext.robots(source, options);
  },
};

export const ADAPTERS = [
  adapter("Express 4", forExpress, onExpress(express4)),
  adapter("Express 5", forExpress, onExpress(express5)),
  adapter("node:http", forExpress, onNode, { trustsProxy: false }),
  adapter("Connect", forExpress, onConnect, { trustsProxy: false }),
  adapter("Koa 2", forKoa, onKoa(Koa2)),
  adapter("Koa 3", forKoa, onKoa(Koa3)),
  adapter("Fastify", forFastify, onFastify),
  adapter("Hono", forHono, onHono, { isWeb: true }),
  adapter("Fetch", forFetch, onWeb(Request), { isWeb: true }),
  adapter("Next", builtNext, onWeb(NextRequest), { isWeb: true }),
];
