import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { robots } from "../../../src/adapters/fetch.js";
import { compile, reloadable } from "../../../src/index.js";
import { holdsAsync } from "../../support/property.js";

beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));

/** A shared cache as RFC 9111 has it: it keeps what it may, under its key and the response's Vary. */
function cacheBefore(ask, keyOf) {
  const stored = [];
  return async (request) => {
    const hit = stored.find(
      (each) =>
        keyOf(each.request) === keyOf(request) &&
        each.response.vary.every((name) => each.request[name] === request[name]),
    );
    if (hit) return hit.response;
    const response = await ask(request);
    if (!/private|no-store/.test(response.cacheControl)) stored.push({ request, response });
    return response;
  };
}

const appWith =
  (serve) =>
  async ({ path, ...headers }) => {
    const page = () => new Response("app", { headers: { "Cache-Control": "public, max-age=60" } });
    const response = await serve(new Request(`http://localhost${path}`, { headers }), page);
    return {
      content: { text: await response.text(), tag: response.headers.get("x-robots-tag") },
      cacheControl: response.headers.get("cache-control"),
      vary: response.headers.get("vary")?.toLowerCase().split(", ") ?? [],
    };
  };

const [BY_HOST, BY_PATH] = [({ host, path }) => host + path, ({ path }) => path];
const HOSTS = ["shop.de", "www.shop.de", "shop.at", "shop.fr", "qa.shop.de", "a.app", "web"];
const host = fc.constantFrom(...HOSTS);
const requests = fc.array(
  fc.record(
    {
      path: fc.constantFrom("/a", "/b", "/robots.txt"),
      host,
      "x-forwarded-host": host,
      forwarded: host.map((name) => `host=${name}`),
      "x-site": host,
    },
    { requiredKeys: ["path", "host"] },
  ),
  { minLength: 15, maxLength: 15 },
);
const plain = HOSTS.flatMap((host) => ["/a", "/b", "/robots.txt"].map((path) => ({ host, path })));

const path = fc.constantFrom("/a", "/b");
const rules = fc.record(
  {
    groups: fc.record({ userAgent: fc.constant("*"), disallow: path }),
    robotsTag: fc.record({ path, value: fc.constantFrom("noindex", "nosnippet") }),
  },
  { requiredKeys: [] },
);
const environment = fc.oneof(rules, fc.record({ hide: fc.constantFrom("noindex", "disallow") }));
const site = fc.tuple(rules, environment, environment, environment).map(([top, at, qa, app]) => ({
  ...top,
  origin: "https://shop.de",
  environments: {
    at: { ...at, origin: "https://shop.at" },
    qa: { ...qa, hosts: ["qa.shop.de", "shop.fr"] },
    app: { ...app, hosts: "*.app" },
  },
}));
const trusting =
  (name) =>
  ({ headers }) =>
    headers.get(name) ?? headers.get("host");
const options = fc.record({
  host: fc.constantFrom(undefined, trusting("x-forwarded-host"), trusting("x-site")),
  cacheControl: fc.constantFrom(undefined, "public, max-age=60"),
});

test("whatever is forged, each plain request gets what it would with no cache", () =>
  holdsAsync(
    [site, options, fc.constantFrom(undefined, undefined, "qa"), requests],
    async (config, given, environment, earlier) => {
      const ask = appWith(robots(config, { ...given, environment }));
      const cached = cacheBefore(ask, BY_HOST);
      for (const request of earlier) await cached(request);
      for (const request of plain) {
        expect((await cached(request)).content, BY_HOST(request)).toEqual(
          (await ask(request)).content,
        );
      }
    },
    150,
  ));

test("production's pages stay as cacheable as they were, also behind a proxy that renames it", () =>
  holdsAsync(
    [site, options],
    async (config, given) => {
      const ask = appWith(robots(config, given));
      for (const hosts of [{ host: "shop.de" }, { host: "web", "x-forwarded-host": "shop.de" }]) {
        expect(await ask({ path: "/a", ...hosts })).toMatchObject({
          cacheControl: "public, max-age=60",
          vary: [],
        });
      }
    },
    50,
  ));

test("no tenant gets another's file or noindex, even from a cache whose key lacks the host", () => {
  const sources = [
    (find) => (_request, host) => compile(find(host)),
    (find) => reloadable(find, { perHost: true }),
  ];
  const tenants = fc.array(rules, { minLength: HOSTS.length, maxLength: HOSTS.length });
  return holdsAsync(
    [tenants, fc.constantFrom(...sources), options, fc.constantFrom(BY_HOST, BY_PATH), requests],
    async (configs, sourceOf, given, keyOf, earlier) => {
      const find = (name) => ({ ...configs[HOSTS.indexOf(name)], comment: name });
      const ask = appWith(robots(sourceOf(find), given));
      const cached = cacheBefore(ask, keyOf);
      for (const request of earlier) await cached(request);
      for (const request of plain) {
        const [got, own] = [(await cached(request)).content, (await ask(request)).content];
        expect(got.text).toBe(own.text);
        if (got.tag === "noindex") expect(own.tag).toBe("noindex");
      }
    },
    100,
  );
});
