import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { get } from "../../support/net.js";
import {
  appWith,
  CONFIG,
  DOCUMENTED,
  expectWorkingShop,
  failsWith,
  next,
  nextConfigOf,
  production,
  SETTINGS_16,
  STAGING,
  shopFiles,
  staging,
  startNext,
} from "../../support/next.js";

const PROXY = DOCUMENTED["src/proxy.ts"];
const withMatcher = (matcher) =>
  PROXY.replace(/matcher: .*/s, () => `matcher: ${JSON.stringify(matcher)} };`);

const SHOP = shopFiles("robots.config.yaml");
const shopWith = (files, settings = {}) =>
  appWith({
    ...SHOP,
    "next.config.mjs": nextConfigOf(JSON.stringify({ ...SETTINGS_16, ...settings })),
    "robots.config.yaml": stringify(CONFIG),
    ...files,
  });

test.each([
  {
    mistake: "is in a folder that Next ignores",
    files: { "proxy.ts": DOCUMENTED["proxy.ts"] },
    code: "proxy-needed",
  },
  {
    mistake: "never calls robots",
    files: { "src/proxy.ts": "export function proxy() {}" },
    code: "proxy-needed",
  },
  {
    mistake: "has next-intl's matcher alone",
    files: { "src/proxy.ts": withMatcher("/((?!api|trpc|_next|_vercel|.*\\..*).*)") },
    code: "proxy-needed",
  },
  {
    mistake: "runs on robots.txt and little else",
    files: { "src/proxy.page.ts": withMatcher(["/robots.txt", "/account/:path*"]) },
    settings: { pageExtensions: ["page.ts", "ts", "tsx"] },
    code: "narrow-matcher",
  },
])("staging is closed when the proxy $mistake", async ({ files, settings, code }) => {
  const folder = shopWith(files, settings);
  expect(await next(folder, "build")).toMatchObject({ code: 0 });
  const { url, output } = await startNext(folder);
  expect((await get(url, "/robots.txt")).text).toBe(production.text);
  expect((await get(url, "/robots.txt", STAGING)).text).toBe(staging.staticText);
  await expect.poll(output).toContain(`(${code})`);
});

test.each(["build", "build --webpack"])("%s takes a JSON config", async (command) => {
  const typed = (code) =>
    `import type { RobotsConfig } from "robotsmith";
    ${code.replace(".yaml", ".json").replaceAll("(robotsConfig)", "(robotsConfig as RobotsConfig)")}`;
  const route = "src/app/robots.txt/route.ts";
  const folder = shopWith({
    [route]: typed(SHOP[route]),
    "src/proxy.ts": typed(PROXY),
    "robots.config.json": JSON.stringify(CONFIG),
  });
  rmSync(join(folder, "robots.config.yaml"));
  expect(await next(folder, command)).toMatchObject({ code: 0 });
  const { url } = await startNext(folder);
  await expectWorkingShop(url);
  expect((await get(url, "/robots.txt", STAGING)).text).toBe(staging.text);
});

test("the route serves each environment under Cache Components, from one build", async () => {
  const folder = appWith({
    "package.json": '{ "private": true }',
    "next.config.mjs": nextConfigOf(JSON.stringify({ ...SETTINGS_16, cacheComponents: true })),
    "app/robots.txt/route.js": DOCUMENTED["app/robots.txt/route.ts"].replace(".yaml", ""),
    "robots.config.js": `// pages to hide: admin\nexport default ${JSON.stringify(CONFIG)};`,
  });
  expect(await next(folder, "build")).toMatchObject({ code: 0 });
  const fileIn = async (env) => (await get((await startNext(folder, env)).url, "/robots.txt")).text;
  expect(await fileIn({})).toBe(production.text);
  expect(await fileIn({ ROBOTS_ENV: "staging" })).toBe(staging.staticText);
});

test("a proxy with no matcher sees every page, so staging stays open to search", async () => {
  const folder = shopWith({ "src/proxy.ts": PROXY.replace(/export const config.*/s, "") });
  expect(await next(folder, "build")).toMatchObject({ code: 0 });
  const { url } = await startNext(folder);
  expect((await get(url, "/robots.txt", STAGING)).text).toBe(staging.text);
});

test.each([
  ["a typo", { "robots.config.yaml": "groups:\n  - userAgnet: a\n" }, "robots.config.yaml:2:5"],
  ["a public/robots.txt", { "public/robots.txt": "" }, "(shadowed-file)"],
  [
    "an app/robots.ts",
    { "src/app/robots.ts": "export default () => ({ rules: {} });" },
    "Conflicting",
  ],
])("%s fails the build", async (_, files, text) => {
  expect(await next(shopWith(files), "build")).toMatchObject(failsWith(text));
});
