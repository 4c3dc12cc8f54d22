import { routesSchema } from "@vercel/routing-utils";
import { convertHeaders } from "@vercel/routing-utils/dist/superstatic.js";
import Ajv from "ajv";
import fc from "fast-check";
import { checkCustomRoutes } from "next/dist/lib/load-custom-routes.js";
import { buildCustomRoute } from "next/dist/server/lib/router-utils/filesystem.js";
import { normalizeLocalePath } from "next/dist/shared/lib/i18n/normalize-locale-path.js";
import { compileNonPath, matchHas } from "next/dist/shared/lib/router/utils/prepare-destination.js";
import { NextRequest } from "next/server.js";
import { expect, test, vi } from "vitest";
import { planHeaders } from "../../src/adapters/next/headers.js";
import { robotsRoute } from "../../src/adapters/next/index.js";
import { findProblems, siteOf } from "../../src/core/config/compile/compile.js";
import { comparablePath } from "../../src/core/robotstxt/path.js";
import { readTagLines } from "../../src/core/site/tag-header.js";
import { compile } from "../../src/index.js";
import { holdsAsync, textFrom } from "./property.js";

export const GROUPS = [{ userAgent: "*", disallow: "/cart" }];
export const SHOP = {
  origin: "https://shop.example",
  groups: GROUPS,
  environments: { staging: { hosts: "staging.shop.example", hide: "noindex" } },
};

/** A platform takes the entries, and gives a function from a request to the headers that it gets. */

/** The Pages Router puts its default locale after the basePath, before it tries an entry. */
function withLocale(path, { i18n, basePath = "" }) {
  const rest = path.slice(basePath.length);
  if (!i18n || normalizeLocalePath(rest, i18n.locales).detectedLocale) return path;
  return `${basePath}/${i18n.defaultLocale}${rest === "/" ? "" : rest}`;
}

/** The functions that Next's own server uses. */
export function nextStart(entries, nextConfig) {
  checkCustomRoutes(entries, "header");
  const routes = entries.map((entry) => buildCustomRoute("header", entry));
  return (path, headers) =>
    routes.flatMap((route) => {
      const inPath = route.match(withLocale(path, nextConfig));
      const inHeaders = inPath && matchHas({ headers }, {}, route.has, route.missing);
      const fill = (value) => compileNonPath(value, { ...inPath, ...inHeaders });
      return inHeaders ? route.headers.map(({ key, value }) => [key, fill(value)]) : [];
    });
}

const isValidOnVercel = new Ajv().compile(routesSchema);

/** Vercel's package converts and checks the routes. Its proxy is not public, so Next's `has` stands in. */
export function vercel(entries, nextConfig) {
  const routes = convertHeaders(structuredClone(entries));
  expect(isValidOnVercel(routes), JSON.stringify(isValidOnVercel.errors)).toBe(true);
  return (path, headers) =>
    routes
      .filter(
        ({ src, has, missing }) =>
          withLocale(path, nextConfig).match(src) && matchHas({ headers }, {}, has, missing),
      )
      .flatMap((route) => Object.entries(route.headers));
}

/** Newer versions of OpenNext send these in lower case. */
const NAMES = ["X-Robots-Tag", "Vary", "Cache-Control"];

/** Plans a build, and has a platform apply its entries. */
export async function build(config, nextConfig = {}, platform = nextStart) {
  const plan = await planHeaders(config, nextConfig, nextConfig.headers);
  const apply = platform(plan.entries, nextConfig);
  vi.stubEnv("NEXT_PUBLIC_ROBOTSMITH_BUILD", JSON.stringify(plan.build));
  const spelled = (key) => NAMES.find((name) => name.toLowerCase() === key) ?? key;
  const headersAt = (path, headers = { host: "shop.example" }) =>
    Object.fromEntries(apply(path, headers).map(([key, value]) => [spelled(key), value]));
  return { ...plan, headersAt, tagAt: (...args) => headersAt(...args)["X-Robots-Tag"] };
}

export const fileAt = async (handler, headers) =>
  (await handler(new NextRequest("http://localhost/robots.txt", { headers }))).text();

const meaningOf = (lines) =>
  readTagLines(lines.filter(Boolean))
    .flatMap(({ agent, values }) => values.map((value) => `${agent} ${value}`))
    .sort();

export function testThatEntriesSayWhatThePolicyDoes(platform) {
  const rule = fc.record(
    {
      path: fc
        .tuple(
          textFrom(["a", "b", "/", "*", "de", "de/", "é", "(", ":", "~", "A"], 3),
          fc.constantFrom("", "", "$", ".x$"),
          fc.constantFrom("/", "/", "/", "*"),
        )
        .map(([middle, end, start]) => start + middle + end),
      value: fc.constantFrom(
        "noindex",
        "index",
        "none",
        "all",
        "max-snippet:5",
        "max-snippet:0",
        "max-image-preview:large",
      ),
      userAgent: fc.constantFrom("Googlebot", "Bingbot"),
    },
    { requiredKeys: ["path", "value"] },
  );
  const pieces = [
    "a",
    "B",
    "/a",
    "%61",
    "%41",
    "de",
    "de/",
    "pt-BR/",
    "%c3%A9",
    "(",
    ":",
    "%7E",
    ".x",
  ];
  const paths = fc.array(textFrom(pieces, 4), { minLength: 40, maxLength: 40 });
  const locales = fc.constantFrom({}, { locales: ["de", "fr", "pt-BR"] });

  const i18n = { locales: ["en", "de"], defaultLocale: "en" };
  const nextConfig = fc.constantFrom(
    {},
    {},
    { basePath: "/a" },
    { i18n },
    { i18n, basePath: "/a" },
  );

  test("on every path, taken without its query and in any letter case", () =>
    holdsAsync(
      [fc.array(rule, { maxLength: 6 }), locales, nextConfig, paths],
      async (robotsTag, more, settings, rests) => {
        const config = { groups: GROUPS, robotsTag, ...more, accept: "missing-locales" };
        fc.pre(findProblems(config).length === 0);
        const { tagAt, warnings } = await build(config, settings, platform);
        expect(warnings).toEqual([]);
        const folded = compile(
          JSON.parse(
            JSON.stringify(config)
              .replace(/A|BR/g, (each) => each.toLowerCase())
              .replaceAll("useragent", "userAgent"),
          ),
        );
        for (const path of rests.map((rest) =>
          `${settings.basePath ?? ""}/${rest}`.replace(/^\/a\/$/, "/a"),
        )) {
          const meant = folded.own.tags.linesAt(comparablePath(comparablePath(path).toLowerCase()));
          expect(meaningOf([tagAt(path)]), path).toEqual(meaningOf(meant));
        }
      },
      100,
    ));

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
    holdsAsync(
      [fc.array(environment, { minLength: 1, maxLength: 3 }), requests],
      async (list, sent) => {
        const entries = list.map(({ hosts, more }, index) => [`e${index}`, { hosts, ...more }]);
        const robotsTag = [{ path: "/", value: "noarchive" }];
        const config = { ...SHOP, robotsTag, environments: Object.fromEntries(entries) };
        fc.pre(findProblems(config).length === 0);
        const { headersAt } = await build(config, {}, platform);
        const [site, route] = [siteOf(config), robotsRoute(config)];
        for (const headers of sent) {
          const chosen = site.choose(undefined, headers.host, (name) => headers[name]);
          const { "X-Robots-Tag": tag, Vary, "Cache-Control": caching } = headersAt("/a", headers);
          expect(meaningOf([tag]), JSON.stringify(headers)).toEqual(
            meaningOf(chosen.tags.linesAt("/a")),
          );
          expect(Vary !== undefined).toBe(site.choose(undefined, headers.host).hide !== undefined);
          expect(caching).toBe(chosen.hide && "private, no-store");
          expect(await fileAt(route, headers)).toBe(chosen.text);
        }
        expect(console.error).not.toHaveBeenCalled();
      },
      100,
    ));
}
