import fc from "fast-check";
import { checkCustomRoutes } from "next/dist/lib/load-custom-routes.js";
import { buildCustomRoute } from "next/dist/server/lib/router-utils/filesystem.js";
import { compileNonPath, matchHas } from "next/dist/shared/lib/router/utils/prepare-destination.js";
import { NextRequest } from "next/server.js";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { planHeaders } from "../../src/adapters/next/headers.js";
import { robots, robotsRoute } from "../../src/adapters/next/index.js";
import { findProblems, siteOf } from "../../src/core/config/compile/compile.js";
import { UNCACHED } from "../../src/core/http/caching.js";
import { comparablePath } from "../../src/core/robotstxt/path.js";
import { readTagLines } from "../../src/core/site/tag-header.js";
import { compile, parse } from "../../src/index.js";
import { textFrom } from "../support/property.js";

const GROUPS = [{ userAgent: "*", disallow: "/cart" }];
const SHOP = {
  origin: "https://shop.example",
  groups: GROUPS,
  environments: { staging: { hosts: "staging.shop.example", hide: "noindex" } },
};
const STAGING = { host: "staging.shop.example" };
const HIDDEN = "noindex, nofollow";
const staging = compile(SHOP, { environment: "staging" });

beforeEach(() => {
  for (const method of ["warn", "error"]) vi.spyOn(console, method).mockImplementation(() => {});
});

/** Plans a build, and applies its entries with the functions that Next's server uses. */
async function build(config, nextConfig = {}) {
  const plan = await planHeaders(siteOf(config), nextConfig, nextConfig.headers);
  checkCustomRoutes(plan.entries, "header");
  const routes = plan.entries.map((entry) => buildCustomRoute("header", entry));
  vi.stubEnv("NEXT_PUBLIC_ROBOTSMITH_BUILD", JSON.stringify(plan.build));
  function headersAt(path, headers = { host: "shop.example" }) {
    const sent = {};
    for (const route of routes) {
      const params = route.match(path) && matchHas({ headers }, {}, route.has, route.missing);
      for (const { key, value } of params ? route.headers : []) {
        sent[key] = compileNonPath(value, params);
      }
    }
    return sent;
  }
  return { ...plan, headersAt, tagAt: (...args) => headersAt(...args)["X-Robots-Tag"] };
}

const fileAt = async (handler, headers) =>
  (await handler(new NextRequest("http://localhost/robots.txt", { headers }))).text();

const meaningOf = (lines) =>
  readTagLines(lines.filter(Boolean))
    .flatMap(({ agent, values }) => values.map((value) => `${agent} ${value}`))
    .sort();

const holds = (arbitraries, predicate) =>
  fc.assert(fc.asyncProperty(...arbitraries, predicate), {
    seed: Number(process.env.FUZZ_SEED ?? 9309),
    numRuns: Number(process.env.FUZZ_RUNS ?? 150),
  });

describe("the entries say what the policy does", () => {
  const rule = fc.record(
    {
      path: fc
        .tuple(
          textFrom(["a", "b", "/", "*", "de", "de/", "é", "(", ":", "~"], 3),
          fc.constantFrom("", "", ".x$"),
        )
        .map((parts) => `/${parts.join("")}`),
      value: fc.constantFrom("noindex", "index", "none", "all", "max-snippet:5", "max-snippet:9"),
      userAgent: fc.constantFrom("Googlebot", "Bingbot"),
    },
    { requiredKeys: ["path", "value"] },
  );
  const pieces = ["a", "b", "/a", "%61", "de", "de/", "pt-br/", "%c3%a9", "(", ":", "%7E", ".x"];
  const paths = fc.array(textFrom(pieces, 4), { minLength: 40, maxLength: 40 });
  const locales = fc.constantFrom({}, { locales: ["de", "fr", "pt-br"] });

  test("on every path", () =>
    holds([fc.array(rule, { maxLength: 6 }), locales, paths], async (robotsTag, more, rests) => {
      const config = { groups: GROUPS, robotsTag, ...more };
      fc.pre(findProblems(config).length === 0);
      const { tagAt, warnings } = await build(config);
      expect(warnings).toEqual([]);
      for (const path of rests.map((rest) => `/${rest}`)) {
        const meant = siteOf(config).main.tags.linesAt(comparablePath(path));
        expect(meaningOf([tagAt(path)]), path).toEqual(meaningOf(meant));
      }
    }));

  const NAMES = [
    "shop.example",
    "www.shop.example",
    "a.shop.example",
    "www.a.shop.example",
    "a-b.shop.example",
    "shop.at",
    "www.shop.at",
    "a.b.app",
  ];
  const PATTERNS = [
    "*.shop.example",
    "a*.shop.example",
    "*-*.shop.*",
    "www.*",
    "*.app",
    "*shop.at",
  ];
  const environment = fc.record({
    hosts: fc.uniqueArray(fc.constantFrom(...NAMES, ...PATTERNS), { minLength: 1, maxLength: 2 }),
    more: fc.constantFrom(
      { hide: "noindex" },
      { hide: "noindex", origin: "https://a.b.app" },
      { hide: "disallow" },
      { origin: "https://www.shop.at" },
      { robotsTag: [{ path: "/", value: "nosnippet" }] },
      {},
    ),
  });
  const host = fc
    .tuple(
      fc.constantFrom(...NAMES, "b.shop.example", "x.app", "localhost"),
      fc.constantFrom("", ".", ":8080"),
      fc.boolean(),
    )
    .map(([name, end, isUpper]) => (isUpper ? name.toUpperCase() : name) + end);
  const request = fc.oneof(
    fc.record({ host }),
    fc.record({ host, "x-forwarded-host": host }),
    fc.record({ host, "x-forwarded-host": host.map((name) => `web, ${name},b`) }),
    fc.record({ host, forwarded: host.map((name) => `for=shop.example;Host="${name}", host=web`) }),
  );
  const requests = fc.array(request, { minLength: 40, maxLength: 40 });

  test("on every host, and the route opens just the hosts that they hide", () =>
    holds([fc.array(environment, { minLength: 1, maxLength: 3 }), requests], async (list, sent) => {
      const entries = list.map(({ hosts, more }, index) => [`e${index}`, { hosts, ...more }]);
      const robotsTag = [{ path: "/", value: "noarchive" }];
      const config = { ...SHOP, robotsTag, environments: Object.fromEntries(entries) };
      fc.pre(findProblems(config).length === 0);
      const { headersAt } = await build(config);
      const [site, route] = [siteOf(config), robotsRoute(config)];
      for (const headers of sent) {
        const policy = site.forRequest(headers.host, (name) => headers[name]);
        const { "X-Robots-Tag": tag, Vary, "Cache-Control": caching } = headersAt("/a", headers);
        expect(meaningOf([tag]), JSON.stringify(headers)).toEqual(
          meaningOf(policy.tags.linesAt("/a")),
        );
        expect(Vary !== undefined).toBe(site.forHost(headers.host).hide !== undefined);
        expect(caching).toBe(policy.hide && "private, no-store");
        expect(await fileAt(route, headers)).toBe(policy.text);
      }
      expect(console.error).not.toHaveBeenCalled();
    }));
});

describe("what headers() cannot say", () => {
  const tagging = (...paths) => ({
    groups: GROUPS,
    robotsTag: paths.map((path) => ({ path, value: "noindex" })),
  });

  test.each(["/*?sort=", "/*sort=", "/search$", "/Search", `/search${"a".repeat(500)}`])(
    "%s is named, and not approximated",
    async (path) => {
      const { warnings, entries, tagAt } = await build(tagging(path, "/*.pdf$"));
      expect(warnings).toMatchObject([
        { code: "proxy-needed", message: expect.stringContaining(path) },
      ]);
      expect([entries.length, tagAt("/a.pdf")]).toEqual([1, "noindex"]);
    },
  );

  test("a wildcard does not stop in the middle of an escape", async () => {
    const { tagAt } = await build(tagging("/*a"));
    expect([tagAt("/%C3%A9"), tagAt("/%C3%A9a")]).toEqual([undefined, "noindex"]);
  });

  test("a rule is left out with the exception that cannot be said", async () => {
    const robotsTag = [
      { path: "/docs", value: "noindex" },
      { path: "/docs/API", value: "all" },
    ];
    expect((await build({ groups: GROUPS, robotsTag })).entries).toEqual([]);
  });

  test("rules that multiply stop at the cap", async () => {
    const robotsTag = [..."abcdefghijklmnop"].map((letter) => ({
      path: `/*${letter}`,
      userAgent: `${letter}bot`,
      value: "noindex",
    }));
    const { entries, warnings } = await build({ groups: GROUPS, robotsTag });
    expect(entries).toHaveLength(127);
    expect(warnings).toMatchObject([{ code: "proxy-needed" }]);
  });

  test("under i18n, the default locale that Next inserts is skipped", async () => {
    const i18n = { locales: ["en", "de"], defaultLocale: "en" };
    const { tagAt, warnings } = await build(tagging("/drafts", "/en"), { i18n });
    const paths = ["/en/drafts", "/de/drafts", "/en", "/en/a"];
    expect(paths.filter((path) => tagAt(path))).toEqual(["/en/drafts"]);
    expect(warnings[0].message).toContain("/en");
  });

  test.each([
    [300, HIDDEN],
    [3000, undefined],
  ])("%i hidden names get %s, in conditions that Vercel takes", async (length, tag) => {
    const hosts = [STAGING.host, ...Array.from({ length }, (_, index) => `a${index}.shop.example`)];
    const config = { ...SHOP, environments: { staging: { hosts, hide: "noindex" } } };
    const { entries, tagAt, warnings } = await build(config);
    expect(entries.filter(({ has }) => has[0].value.length > 4096)).toEqual([]);
    expect([tagAt("/", { host: hosts.at(-1) }), warnings.length]).toEqual([tag, tag ? 0 : 1]);
    expect(await fileAt(robotsRoute(config), STAGING)).toBe(
      tag ? staging.text : staging.staticText,
    );
  });
});

describe("a build that is promoted", () => {
  test("has no catch-all, and no ROBOTS_ENV that hides", async () => {
    vi.stubEnv("ROBOTS_ENV", "staging");
    const config = {
      ...SHOP,
      environments: { staging: { hosts: [STAGING.host, "*"], hide: "noindex" } },
    };
    const { tagAt } = await build(config);
    const other = { host: "shop.herokuapp.com" };
    expect([tagAt("/"), tagAt("/", other), tagAt("/", STAGING)]).toEqual([
      undefined,
      undefined,
      HIDDEN,
    ]);
    for (const handler of [robotsRoute(config), robots(config), robotsRoute(() => staging)]) {
      expect(await fileAt(handler, other)).toBe(staging.staticText);
      expect(await fileAt(handler, STAGING)).toBe(staging.text);
    }
    expect(console.warn).toHaveBeenCalledWith(expect.stringContaining("(header-not-sent)"));
  });

  test("hides nothing if it was pinned to production", async () => {
    vi.stubEnv("ROBOTS_ENV", "production");
    expect((await build(SHOP)).entries).toEqual([]);
    vi.stubEnv("ROBOTS_ENV", "");
    expect(await fileAt(robotsRoute(SHOP), STAGING)).toBe(staging.staticText);
  });

  test("logs an error if production meets its noindex", async () => {
    await build(SHOP);
    await fileAt(robotsRoute(SHOP, { environment: "production" }), STAGING);
    expect(console.error).toHaveBeenCalledWith(
      expect.stringMatching(/ROBOTS_ENV.*built-in-noindex/),
    );
  });

  const docs = { path: "/docs", value: "noindex" };
  const drafts = { path: "/drafts", value: "none" };

  test.each([
    [[docs], [], 1],
    [[docs, drafts], [docs], 1],
    [[docs], [docs, { path: "/docs/api", value: "index" }], 1],
    [[docs], [docs], 0],
    [[{ path: "/a", value: "nosnippet" }], [docs], 0],
  ])("pinned to %j, on a production with %j, logs %i errors", async (built, robotsTag, errors) => {
    const beta = { hosts: "beta.shop.example", robotsTag: built };
    const config = { ...SHOP, robotsTag, environments: { beta } };
    vi.stubEnv("ROBOTS_ENV", "beta");
    await build(config);
    await fileAt(robotsRoute(config), {});
    expect(console.error).not.toHaveBeenCalled();
    for (const environment of ["production", ""]) {
      vi.stubEnv("ROBOTS_ENV", environment);
      for (const handler of [robotsRoute(config), robots(config)]) {
        console.error.mockClear();
        for (const _ of [1, 2]) await fileAt(handler, { host: "shop.example" });
        const logged = [expect.stringMatching(/Build again with ROBOTS_ENV.*built-in-noindex/)];
        expect(console.error.mock.calls).toEqual(Array(errors).fill(logged));
      }
    }
  });

  test("logs an error if production runs on the host of a visible environment's noindex", async () => {
    const config = { ...SHOP, environments: { beta: { hosts: "*.app", robotsTag: [docs] } } };
    await build(config);
    const pinned = robotsRoute(config, { environment: "production" });
    await fileAt(robotsRoute(config), { host: "shop.app" });
    await fileAt(pinned, { host: "shop.example" });
    expect(console.error).not.toHaveBeenCalled();
    await fileAt(pinned, { host: "shop.app" });
    expect(console.error).toHaveBeenCalledWith(expect.stringContaining("(built-in-noindex)"));
  });

  test("warns if it lacks the tags of the policy that it serves", async () => {
    await build(SHOP);
    await fileAt(robotsRoute(SHOP), {});
    expect(console.warn).not.toHaveBeenCalled();
    const tenant = compile({ ...SHOP, robotsTag: [{ path: "/a", value: "noindex" }] });
    await fileAt(
      robotsRoute(() => tenant),
      {},
    );
    expect(console.warn).toHaveBeenCalledWith(expect.stringContaining("(header-not-sent)"));
  });
});

test("the app's own entries win over robotsTag, lose to hiding, and keep their Vary", async () => {
  const headers = [
    { key: "x-robots-tag", value: "index" },
    { key: "vary", value: "Origin" },
    { key: "cache-control", value: "s-maxage=60" },
  ];
  const config = { ...SHOP, robotsTag: [{ path: "/a", value: "nosnippet" }] };
  const { headersAt, warnings } = await build(config, {
    headers: () => [{ source: "/a", headers }],
  });
  expect(headersAt("/a")).toEqual({
    "X-Robots-Tag": "index",
    Vary: "Origin",
    "Cache-Control": "s-maxage=60",
  });
  expect(headersAt("/a", STAGING)).toEqual({
    ...UNCACHED,
    "X-Robots-Tag": HIDDEN,
    Vary: "Origin, Host, X-Forwarded-Host, Forwarded",
  });
  expect(warnings).toMatchObject([{ code: "header-not-sent" }]);
});

describe("what is rewritten to another server stays closed", () => {
  const out = (source, more) => ({ source, destination: "https://blog.example/", ...more });
  const blog = [out("/blog/:path*")];
  const i18n = { locales: ["en", "de"], defaultLocale: "en" };
  const PATHS = ["/", "/cart", "/blog", "/blog/a", "/de/blog", "/shop/blog", "/news/a"];

  test.each([
    [blog, {}, ["/blog", "/blog/a"]],
    [{ beforeFiles: blog }, {}, ["/blog", "/blog/a"]],
    [{ afterFiles: blog }, { basePath: "/shop" }, ["/shop/blog"]],
    [[out("/blog", { basePath: false })], { basePath: "/shop" }, ["/blog", "/blog/a"]],
    [blog, { i18n }, ["/blog", "/blog/a", "/de/blog"]],
    [{ fallback: [out("/:path*")] }, {}, PATHS],
    [[out("/:locale/blog")], {}, PATHS],
    [
      [{ source: "/news/:a", destination: "/blog/:a" }, ...blog],
      {},
      ["/blog", "/blog/a", "/news/a"],
    ],
    [[{ source: "/news/:a", destination: "/cart" }], {}, []],
  ])("%j with %j closes %j", async (rewrites, settings, closed) => {
    await build(SHOP, { ...settings, rewrites: async () => rewrites });
    const file = parse(await fileAt(robotsRoute(SHOP), STAGING));
    expect(PATHS.filter((path) => !file.check("Googlebot", path).allowed)).toEqual(closed);
    expect(await fileAt(robotsRoute(SHOP), {})).toBe(compile(SHOP).text);
  });

  test("to every bot, whatever its group allows", async () => {
    const groups = [{ userAgent: "GPTBot", disallow: "/", allow: ["/blog/open", "/docs"] }];
    const config = { ...SHOP, groups };
    await build(config, { rewrites: () => blog });
    const file = parse(await fileAt(robotsRoute(config), STAGING));
    const allowed = (path) => ["GPTBot", "Googlebot"].map((bot) => file.check(bot, path).allowed);
    expect(["/blog/open", "/docs", "/"].map(allowed)).toEqual([
      [false, false],
      [true, true],
      [false, true],
    ]);
  });
});
