import { join } from "node:path";
import { NextRequest } from "next/server.js";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { guard, robots, robotsRoute, withRobots } from "../../src/adapters/next/index.js";
import load from "../../src/adapters/next/loader.js";
import { compile } from "../../src/index.js";
import { folderWith } from "../support/folder.js";
import { GPTBOT } from "../support/headers.js";

const config = {
  groups: { userAgent: "*", disallow: "/", accept: "site-closed" },
  environments: { staging: { hosts: "staging.example", hide: "noindex" } },
};
const staging = compile(config, { environment: "staging" });
const fileAt = async (handler, host) =>
  (await handler(new NextRequest(`https://${host}/robots.txt`))).text();

const warn = vi.fn();
beforeEach(() => {
  vi.spyOn(console, "warn").mockImplementation(warn.mockClear());
});
afterEach(() => {
  globalThis.robotsmithMatcher = undefined;
});

test("the route closes a hidden environment, and says why once", async () => {
  const GET = robotsRoute(config);
  expect(await fileAt(GET, "shop.example")).toBe(compile(config).text);
  expect(warn).not.toHaveBeenCalled();
  await fileAt(GET, "staging.example");
  expect(await fileAt(GET, "staging.example")).toContain("Disallow: /*\n");
  expect(warn.mock.calls).toEqual([[expect.stringContaining("(proxy-needed)")]]);
});

/** Runs a proxy's file as the loader leaves it. */
function runProxyFile(file, source) {
  const context = { rootContext: "/app", resourcePath: join("/app", file) };
  new Function(load.call(context, source))();
}

test.each([
  [undefined, true],
  ["/:path*", true],
  [["/account", "/((?!_next/static/).*)?"], true],
  [[{ source: "/((?!_next/static/).*)?", missing: [{ type: "header", key: "a" }] }], true],
  [[{ source: "/:path*", has: [{ type: "cookie", key: "a" }] }, "/robots.txt"], false],
  ["/((?!api|_next/static|_next/image|favicon.ico).*)", false],
  [["/robots.txt", "/account/:path*"], false],
])("with the matcher %j, the proxy opens staging: %s", async (matcher, isOpen) => {
  runProxyFile("src/proxy.ts", `const config = ${JSON.stringify({ matcher })} // no line break`);
  const text = await fileAt(robots(config), "staging.example");
  expect(text).toBe(isOpen ? staging.text : staging.staticText);
  expect(warn.mock.calls.join().includes("(narrow-matcher)")).toBe(!isOpen);
});

test.each([
  ["proxy.ts", ""],
  ["lib/middleware.ts", 'const config = { matcher: "/account" };'],
])("%s with %j sets no matcher", async (file, source) => {
  runProxyFile(file, source);
  expect(await fileAt(robots(config), "staging.example")).toBe(staging.text);
});

test("under a basePath, the proxy serves the file there to a bot that may fetch nothing", async () => {
  const init = { headers: { "User-Agent": GPTBOT }, nextConfig: { basePath: "/shop" } };
  const request = (path) => new NextRequest(`https://shop.example/shop${path}`, init);
  expect(guard(config)(request("/robots.txt"))).toBeUndefined();
  expect(guard(config)(request("/cart")).status).toBe(403);
  expect(await robots(config)(request("/robots.txt")).text()).toBe(compile(config).text);
});

describe("withRobots", () => {
  beforeEach(() => vi.stubEnv("ROBOTSMITH_CHECKED", "true"));

  const redirect = { source: "/a", destination: "/b", permanent: true };
  const own = {
    basePath: "/shop",
    redirects: async () => [redirect],
    turbopack: { root: "/", rules: { "*.svg": ["svg-loader"] } },
    experimental: { cpus: 1 },
    webpack: (given) => ({ ...given, name: "own" }),
  };

  test.each([
    ["an object", () => withRobots(own)],
    ["a promise", () => withRobots(Promise.resolve(own))],
    [
      "a function",
      () => withRobots((phase, { more }) => phase + more === "ab" && own)("a", { more: "b" }),
    ],
    ["an async function", () => withRobots(async () => own)()],
  ])("keeps all of %s", async (_, wrap) => {
    const { redirects, webpack, ...rest } = await wrap();
    expect(rest).toMatchObject({
      basePath: "/shop",
      turbopack: own.turbopack,
      experimental: { cpus: 1 },
    });
    expect(await redirects()).toMatchObject([redirect, { destination: "/shop/robots.txt" }]);
    expect(webpack({ module: { rules: [] } }).name).toBe("own");
  });

  test.each([
    [undefined, undefined],
    ["2mb", undefined],
    [5e6, undefined],
    ["50MB", "50MB"],
    ["0.5gb", "0.5gb"],
    [5e7, 5e7],
  ])("with Server Actions of %s, the proxy may hold %s", (bodySizeLimit, limit) => {
    const { experimental } = withRobots({ experimental: { serverActions: { bodySizeLimit } } });
    expect(experimental.proxyClientMaxBodySize).toBe(limit);
  });

  test.each(["proxyClientMaxBodySize", "middlewareClientMaxBodySize"])("keeps your %s", (key) => {
    const experimental = { [key]: "20mb", serverActions: { bodySizeLimit: "50mb" } };
    expect(withRobots({ experimental }).experimental).toEqual(experimental);
  });
});

describe("the check at start-up", () => {
  function check(files) {
    const before = process.cwd();
    process.chdir(folderWith(files));
    try {
      return load.checkProject();
    } finally {
      process.chdir(before);
    }
  }
  const doubtful = JSON.stringify({ groups: { userAgent: "*", contentUsage: { serach: true } } });

  test.each([
    ["robots.config.yaml", doubtful],
    ["robots.config.json", doubtful],
    ["robots.config.ts", `export default ${doubtful} as object;`],
  ])("prints the warnings of %s, and refuses an unknown ROBOTS_ENV", (file, text) => {
    expect(check({ [file]: text })).toBe(true);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(`${file}.*unknown-signal`)]]);
    vi.stubEnv("ROBOTS_ENV", "stagin");
    expect(() => check({ [file]: text })).toThrow("(unknown-environment)");
  });

  test.each([
    {},
    { "robots.config.ts": 'export { default } from "@/settings";' },
    {
      "robots.config.ts":
        'export default { origin: process.env.NEXT_PUBLIC_URL, sitemaps: "/a.xml" };',
    },
  ])("leaves %j to the route", (files) => expect(check(files)).toBe(false));
});
