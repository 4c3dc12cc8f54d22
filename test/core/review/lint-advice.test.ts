import fc from "fast-check";
import { expect, test } from "vitest";
import { requireTarget } from "../../../src/core/site/target.js";
import { compile, parse } from "../../../src/index.js";
import { adviceOn, choicesOf, followInConfig, followInText } from "../../support/advice.js";
import { problemsOf } from "../../support/problems.js";
import { holds, textFrom } from "../../support/property.js";

const group = (agents, ...rules) =>
  [...agents.split(" ").map((name) => `User-agent: ${name}`), ...rules, ""].join("\n");

test.each([
  [
    "another bot of the group needs",
    group("CCBot", "Disallow: /") + group("CCBot GPTBot", "Disallow: /", "Disallow:"),
  ],
  [
    "keeps its group from fusing with the next",
    group("A", "Disallow: /a") + group("A", "Disallow: /a") + group("B", "Disallow: /b"),
  ],
  [
    "beats an Allow in another group",
    group("A B", "Disallow: /a", "Disallow: /a/b/c") + group("B", "Allow: /a/b"),
  ],
  ["has a star that beats an Allow", group("A", "Disallow: /ab*") + group("A", "Allow: /*b")],
  ["has a star that keeps a $ literal", group("A", "Disallow: /a$*")],
  ["covers the rule that covers it", group("A", "Disallow: */", "Disallow: *$", "Disallow: /a")],
  ["outranks a CDN's Allow", group("A", "Disallow: /*", "Disallow: /")],
  ["also opens its folder", group("A", "Disallow: /d/", "Allow: /d/i", "Allow: /d/index.html")],
])("no advice on a rule that %s", (_, text) => expect(adviceOn(parse(text))).toEqual([]));

const shared = ["/a", "/a/b"];

test.each([
  [
    "hides an inherited one",
    {
      groups: [
        { userAgent: "*", disallow: "/a/b" },
        { userAgent: "A", inherit: true, allow: shared },
      ],
    },
  ],
  [
    "only its heir has covered",
    {
      groups: [
        { userAgent: "*", disallow: ["/a/b", "/c"] },
        { userAgent: "A", inherit: true, disallow: "/a" },
      ],
    },
  ],
  [
    "may be one value with a rule of another environment",
    {
      groups: { userAgent: "*", disallow: shared },
      environments: { beta: { groups: { userAgent: "*", allow: "/a/", disallow: shared } } },
    },
  ],
  [
    "may be one value with a tag's path",
    { groups: { userAgent: "A", disallow: shared }, robotsTag: { path: shared, value: "noai" } },
  ],
  [
    "a locale needs",
    {
      groups: [
        { userAgent: "*", disallow: "/a" },
        { userAgent: "*", disallow: ["/a/b", "/c"], locales: "de" },
      ],
    },
  ],
])("no advice on a config's rule that %s", (_, config) => {
  expect(adviceOn(compile(config))).toEqual([]);
});

/** Every path of up to so many of these pieces. */
const pathsOf = (pieces, most) =>
  most === 0
    ? ["/"]
    : ["/", ...pathsOf(pieces, most - 1).flatMap((path) => pieces.map((piece) => path + piece))];

const verdicts = (policy, agents, urls) =>
  policy.site.environments
    .flatMap((each) =>
      agents.flatMap((agent) => urls.map((url) => +each.check(agent, requireTarget(url)).allowed)),
    )
    .join("");

const patternFrom = (pieces) =>
  fc
    .tuple(
      fc.constantFrom("/", "/", "/", "*"),
      textFrom(pieces, 3),
      fc.constantFrom("", "", "*", "**", "$"),
    )
    .map((parts) => parts.join(""));

test("following the advice on a file changes no verdict", () => {
  const agents = ["*", "A", "B", "A1"];
  const urls = pathsOf(["a", "b", "c", "/", "/index.htm"], 3);
  const rule = fc
    .tuple(
      fc.constantFrom("Allow: ", "Disallow: ", "Disallow: "),
      patternFrom(["a", "a", "b", "/", "*", "/index.htm"]),
    )
    .map((parts) => parts.join(""));
  const groups = fc.array(
    fc.tuple(fc.subarray(agents, { minLength: 1 }), fc.array(rule, { minLength: 1, maxLength: 4 })),
    { maxLength: 4 },
  );
  let followed = 0;
  holds(
    [groups],
    (some) => {
      const text = some.map(([names, rules]) => group(names.join(" "), ...rules)).join("");
      const before = verdicts(parse(text), agents, urls);
      for (const advice of choicesOf(adviceOn(parse(text)))) {
        followed++;
        expect(verdicts(parse(followInText(text, advice)), agents, urls)).toBe(before);
      }
    },
    150,
  );
  expect(followed).toBeGreaterThan(100);
});

test("following the advice on a config changes no verdict in any environment", () => {
  const agents = ["*", "Yandex", "YandexBot", "Googlebot", "GPTBot"];
  const urls = pathsOf(["a", "e", "/", "de/"], 3);
  const paths = fc.array(patternFrom(["a", "a", "a", "a", "e", "*", "d", "/", "de/"]), {
    minLength: 1,
    maxLength: 3,
  });
  const groups = fc.array(
    fc.record(
      {
        userAgent: fc.subarray(agents, { minLength: 1, maxLength: 2 }),
        bots: fc.constantFrom([], [], "search"),
        allow: fc.oneof(fc.constant(undefined), paths),
        disallow: paths,
        inherit: fc.boolean(),
        locales: fc.constantFrom([], "de"),
      },
      { requiredKeys: ["userAgent", "bots", "allow"] },
    ),
    { minLength: 1, maxLength: 3 },
  );
  let followed = 0;
  holds(
    [groups, fc.constantFrom([], "de"), fc.option(groups, { nil: undefined, freq: 2 })],
    (some, locales, own) => {
      const environments = { staging: { hide: "noindex" }, fr: { inherit: true, groups: own } };
      const config = { groups: some, locales, environments };
      if (problemsOf(() => compile(config)).length > 0) return;
      const before = verdicts(compile(config), agents, urls);
      for (const advice of choicesOf(adviceOn(compile(config)))) {
        followed++;
        expect(verdicts(compile(followInConfig(config, advice)), agents, urls)).toBe(before);
      }
    },
    60,
  );
  expect(followed).toBeGreaterThan(10);
});
