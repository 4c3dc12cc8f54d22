import { beforeEach, describe, expect, test, vi } from "vitest";
import { robots, robotsRoute } from "../../src/adapters/next/index.js";
import { UNCACHED } from "../../src/core/http/caching.js";
import { compile, parse } from "../../src/index.js";
import {
  build,
  fileAt,
  GROUPS,
  nextStart,
  SHOP,
  testThatEntriesSayWhatThePolicyDoes,
  vercel,
} from "../support/next-entries.js";

const STAGING = { host: "staging.shop.example" };
const HIDDEN = "noindex, nofollow";
const staging = compile(SHOP, { environment: "staging" });

beforeEach(() => {
  for (const method of ["warn", "error"]) vi.spyOn(console, method).mockImplementation(() => {});
});

describe.each([
  ["next start", nextStart],
  ["Vercel", vercel],
])("on %s, the entries say what the policy does", (_, platform) =>
  testThatEntriesSayWhatThePolicyDoes(platform),
);

const PROXY = { accept: "proxy-needed" };
const tagging = (...paths) => ({
  groups: GROUPS,
  robotsTag: paths.map((path) => ({ path, value: "noindex" })),
});

test("a rule that ends in $ or has a capital is sent", async () => {
  const config = tagging("/search$", "/Docs", "/archive/");
  config.robotsTag.push({ path: "/archive/$", value: "index" });
  const { tagAt } = await build(config);
  const paths = ["/search", "/search/a", "/docs", "/archive/", "/archive/1"];
  expect(paths.map((path) => tagAt(path))).toEqual([
    "noindex",
    undefined,
    "noindex",
    "index",
    "noindex",
  ]);
});

test("a shop with 17 rules, three locales and three countries fits", async () => {
  const folders = "search cart account print drafts compare wishlist orders login tags".split(" ");
  const config = tagging(
    ...folders.map((name) => `/${name}`),
    "/*/print",
    "/*/reviews/",
    "/*.pdf$",
    "/archive/",
  );
  config.robotsTag.push(
    { path: "/archive/$", value: "index" },
    { path: "/paywall/", value: "max-snippet:0" },
    { path: "/*.jpg$", value: "noimageindex" },
  );
  const country = (name) => ({
    origin: `https://shop.${name}`,
    inherit: true,
    robotsTag: { path: `/${name}-legal`, value: "noindex" },
  });
  const environments = { ...SHOP.environments, at: country("at"), ch: country("ch") };
  const { entries, warnings, tagAt } = await build({
    ...SHOP,
    ...config,
    locales: ["de", "fr", "it"],
    environments,
  });
  expect([warnings, entries.length <= 400]).toEqual([[], true]);
  expect(tagAt("/fr/ch-legal", { host: "shop.ch" })).toBe("noindex");
});

describe("on Vercel's production", () => {
  const hiding = (hosts) => ({
    groups: GROUPS,
    environments: { preview: { hosts, hide: "noindex" } },
  });
  beforeEach(() => {
    vi.stubEnv("VERCEL_ENV", "production").stubEnv(
      "VERCEL_PROJECT_PRODUCTION_URL",
      "shop.vercel.app",
    );
  });

  test("a pattern that hides its URL fails the build", () =>
    expect(build(hiding("*.vercel.app"))).rejects.toThrow(/shop.vercel.app.*missing-origin/));

  test.each([
    ["an origin", { ...hiding("*.vercel.app"), origin: "https://shop.example" }, {}],
    ["its exact name", hiding("shop.vercel.app"), {}],
    ["ROBOTS_ENV", hiding("*.vercel.app"), { ROBOTS_ENV: "preview" }],
    ["a preview", hiding("*.vercel.app"), { VERCEL_ENV: "preview" }],
  ])("%s shows that it is meant to be hidden", async (_, config, variables) => {
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    expect((await build(config)).tagAt("/", { host: "shop.vercel.app" })).toBe(HIDDEN);
  });
});

describe("what headers() cannot say", () => {
  test.each(["/*?sort=", "/*sort="])(
    "a noindex on %s fails the build until the proxy is there",
    async (path) => {
      const config = tagging(path, "/*.pdf$");
      await expect(build(config)).rejects.toThrow(`"${path}". That needs robots() in a proxy`);
      const { warnings, entries, tagAt } = await build({ ...config, ...PROXY });
      expect([warnings, entries.length, tagAt("/a.pdf")]).toEqual([[], 1, "noindex"]);
    },
  );

  test("any other tag on the query only warns", async () => {
    const { warnings } = await build({ robotsTag: { path: "/*?sort=", value: "nofollow" } });
    expect(warnings).toMatchObject([{ code: "proxy-needed" }]);
  });

  test("a wildcard does not stop in the middle of an escape", async () => {
    const { tagAt } = await build(tagging("/*a"));
    expect([tagAt("/%C3%A9"), tagAt("/%C3%A9a")]).toEqual([undefined, "noindex"]);
  });

  test("a rule is left out with the exception that cannot be said", async () => {
    const robotsTag = [
      { path: "/docs", value: "noindex" },
      { path: "/docs?v=2", value: "all" },
    ];
    await expect(build({ robotsTag })).rejects.toThrow("(proxy-needed)");
    expect((await build({ robotsTag, ...PROXY })).entries).toEqual([]);
  });

  const multiplying = (letters) =>
    [...letters].map((letter) => ({
      path: `/*${letter}`,
      userAgent: `${letter}bot`,
      value: "noindex",
    }));

  test.each([
    ["too many to work out", multiplying("abcdefghijklmnop")],
    ["over the cap", multiplying("abcdefghi")],
    ["too long", tagging(`/search${"a".repeat(500)}`).robotsTag],
  ])(
    "rules that are %s are all left to the proxy, and staging stays hidden",
    async (_, robotsTag) => {
      await expect(build({ ...SHOP, robotsTag })).rejects.toThrow("(proxy-needed)");
      const { entries, tagAt } = await build({ ...SHOP, robotsTag, ...PROXY });
      expect([entries.length, tagAt("/", STAGING)]).toEqual([3, HIDDEN]);
    },
  );

  test.each([
    [{ index: "/a.pdf?v=2" }, undefined],
    [{ index: "/a.PDF" }, undefined],
    [{ noindex: "https://pr-1.example/" }, "noindex"],
  ])(
    "expecting %j fails the build, and with the proxy leaves /a.pdf with %s",
    async (urls, tag) => {
      const config = {
        ...SHOP,
        ...tagging("/*.pdf$"),
        environments: { preview: { hosts: "*", hide: "noindex" } },
        expect: { userAgent: "Googlebot", index: "/", noindex: "/a.pdf" },
      };
      await build(config);
      const stricter = { ...config, expect: { ...config.expect, ...urls } };
      await expect(build(stricter)).rejects.toThrow(/what expect asks.*\(proxy-needed\)/);
      expect((await build({ ...stricter, ...PROXY })).tagAt("/a.pdf")).toBe(tag);
    },
  );

  test("a route that withRobots has not seen fails the build for a noindex", () => {
    vi.stubEnv("NEXT_PHASE", "phase-production-build");
    expect(() => robotsRoute(tagging("/a"))).toThrow("(proxy-needed)");
    for (const config of [SHOP, { ...tagging("/a"), ...PROXY }]) robotsRoute(config);
  });

  const i18n = { locales: ["en", "de"], defaultLocale: "en" };

  test("under i18n, a rule for the default locale needs the proxy, since Next inserts that", async () => {
    const config = tagging("/drafts", "/en");
    await expect(build(config, { i18n })).rejects.toThrow('"/en"');
    const { tagAt } = await build({ ...config, ...PROXY }, { i18n });
    expect(["/drafts", "/de/drafts", "/", "/a"].filter((path) => tagAt(path))).toEqual(["/drafts"]);
  });

  test.each([
    [
      tagging("/search"),
      [{ code: "missing-locales", message: expect.stringContaining("locales de,") }],
    ],
    [{ ...tagging("/search"), locales: "de" }, []],
    [{ groups: { bots: "ai-training", disallow: "/" } }, []],
  ])("under i18n, %j warns of %j", async (config, warnings) =>
    expect((await build(config, { i18n })).warnings).toMatchObject(warnings),
  );

  test.each([
    [300, HIDDEN],
    [12_000, undefined],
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
