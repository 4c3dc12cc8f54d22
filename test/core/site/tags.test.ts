import { expect, test } from "vitest";
import { compile, parse } from "../../../src/index.js";
import { GOOGLEBOT } from "../../support/headers.js";

const tagged = (...entries) =>
  compile({ robotsTag: entries.map(([path, value, userAgent]) => ({ path, value, userAgent })) });

test.each([
  [
    [
      ["/", "noindex"],
      ["/$", "index"],
    ],
    ["index"],
  ],
  [
    [
      ["/$", "nofollow"],
      ["/", "follow"],
    ],
    ["nofollow"],
  ],
  [
    [
      ["/", "none"],
      ["/$", "index"],
    ],
    ["nofollow", "index"],
  ],
  [
    [
      ["/", "noindex, nosnippet"],
      ["/$", "all"],
    ],
    ["all"],
  ],
  [
    [
      ["/", "all"],
      ["/$", "noindex"],
    ],
    ["follow", "noindex"],
  ],
  [
    [
      ["/", "max-snippet:0"],
      ["/$", "max-snippet:-1"],
    ],
    ["max-snippet:-1"],
  ],
  [
    [
      ["/", "index"],
      ["/", "noindex"],
    ],
    ["noindex"],
  ],
  [
    [
      ["/", "none"],
      ["/$", "nosnippet"],
    ],
    ["none", "nosnippet"],
  ],
  [
    [
      ["/", "noindex", "Googlebot"],
      ["/$", "index"],
    ],
    ["index"],
  ],
  [
    [
      ["/", "noindex"],
      ["/$", "index", "Googlebot"],
    ],
    ["noindex", "googlebot: index"],
  ],
])("%j gives the home page %j", (entries, lines) => {
  expect(tagged(...entries).own.tags.linesAt("/")).toEqual(lines);
});

test.each([
  ["Googlebot", "/a.pdf", ["noindex", "nosnippet"]],
  [GOOGLEBOT, "https://shop.example/a", ["index", "nosnippet"]],
  ["Googlebot-Image", "/a", ["index", "nosnippet"]],
  ["Applebot", "/a", []],
  ["Bingbot", "/%61.pdf", ["noindex"]],
])("robotsTag(%j, %j) is %j", (agent, url, values) => {
  const policy = tagged(["/*.pdf$", "noindex"], ["/a*******", "index, nosnippet", "Googlebot"]);
  expect(policy.robotsTag(agent, url)).toEqual(values);
});

test("a hidden environment is noindex everywhere, and a plain file nowhere", () => {
  const config = {
    robotsTag: { path: "/$", value: "index" },
    environments: { a: { hide: "noindex" } },
  };
  expect(compile(config, { environment: "a" }).robotsTag("Bingbot", "/")).toEqual([
    "noindex",
    "nofollow",
  ]);
  expect(parse("User-agent: *\nNoindex: /").robotsTag("Bingbot", "/")).toEqual([]);
});

test("a rule that a locale carries counts with the locale's length", () => {
  const robotsTag = [
    { path: "/abc", value: "index" },
    { path: "/de/a", value: "noindex" },
  ];
  expect(compile({ locales: "de", robotsTag }).robotsTag("*", "/de/abc")).toEqual(["index"]);
});
