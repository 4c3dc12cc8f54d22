import { expect, test } from "vitest";
import { compile } from "../../src/index.js";
import { loadConfig } from "../../src/node/index.js";
import { verdictsOf } from "../support/verdicts.js";

/** A stored config opens in every later release. The answers here are those that 0.3.0 gave. */

const config = loadConfig(new URL("format-3.yaml", import.meta.url));
const PATHS = [
  "/",
  "/checkout",
  "/en/checkout",
  "/it/checkout",
  "/blog/a?session=1",
  "/a?b",
  "/panier",
  "/mentions",
  "/archive/",
  "/en/archive/1",
];

test.each([
  ["production", "OtherBot", "+--+-++++n"],
  ["production", "Googlebot", "+--+-++++n"],
  ["production", "GPTBot", "+--++++++n"],
  ["fr", "OtherBot", "+--+-+-n+n"],
  ["fr", "Googlebot", "+--+-+-n+n"],
  ["fr", "GPTBot", "+--++++n+n"],
  ["ch", "OtherBot", "+-+-+-++++"],
  ["ch", "Googlebot", "+-+-+-++++"],
  ["ch", "GPTBot", "+-+-+-++++"],
  ["preview", "OtherBot", "----------"],
  ["preview", "Googlebot", "----------"],
  ["preview", "GPTBot", "----------"],
  ["staging", "OtherBot", "n--n-nnnnn"],
  ["staging", "Googlebot", "nnnnnnnnnn"],
  ["staging", "GPTBot", "n--nnnnnnn"],
])("in %s, %s keeps its verdicts %s", (environment, agent, verdicts) => {
  expect(verdictsOf(compile(config, { environment }), agent, PATHS)).toBe(verdicts);
});

test.each([
  ["shop.fr", "fr"],
  ["www.shop.ch", "ch"],
  ["a.vercel.app", "preview"],
  ["qa.shop.de", "staging"],
  ["localhost", "production"],
  // The one change since, which the changelog gives: 0.3.0 hid this shop.
  ["www.shop.de", "production"],
])("%s gets %s", (host, environment) => {
  expect(compile(config).inspect("*", `https://${host}/`).environment).toBe(environment);
});

test("what is now read otherwise, or newly checked, is a warning", () => {
  expect(
    compile(config)
      .site.warnings()
      .map(({ code, path }) => `${code} ${path}`),
  ).toEqual([
    "lost-signal groups,1,userAgent,0",
    "environment-opens-path environments,ch,groups",
    "missing-origin environments,preview,hosts,0",
    "missing-origin environments,staging,origin",
    "broken-expectation expect,1,noindex,0",
  ]);
});
