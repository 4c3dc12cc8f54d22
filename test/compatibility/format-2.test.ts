import { expect, test } from "vitest";
import { compile, lint } from "../../src/index.js";
import { loadConfig } from "../../src/node/index.js";
import { verdictsOf } from "../support/verdicts.js";

/** A stored config opens in every later release. The answers here are those that 0.2.0 gave. */

const config = loadConfig(new URL("format-2.yaml", import.meta.url));
const PATHS = [
  "/",
  "/checkout",
  "/checkout/help",
  "/de/checkout",
  "/pt-BR/checkout/help",
  "/de/impressum",
  "/a/print",
  "/de/print",
  "/api/a",
  "/de/api/a",
  "/panier",
  "/de/panier",
  "/archive/",
  "/de/archive/1",
];

test.each([
  ["production", "OtherBot", "+-+-+--+-++++n"],
  ["production", "Googlebot", "+-+-+--+-++++n"],
  ["production", "GPTBot", "--------------"],
  ["staging", "OtherBot", "n-n-n--n-nnnnn"],
  ["staging", "Googlebot", "nnnnnnnnnnnnnn"],
  ["staging", "GPTBot", "--------------"],
  ["partner", "OtherBot", "nnnnnnnn--nnnn"],
  ["partner", "Googlebot", "nnnnnnnn--nnnn"],
  ["partner", "GPTBot", "nnnnnnnn--nnnn"],
  ["french", "OtherBot", "++++++++++--+n"],
  ["french", "Googlebot", "++++++++++--+n"],
  ["french", "GPTBot", "++++++++++--+n"],
  ["austrian", "OtherBot", "+-+-+--+-++++n"],
  ["austrian", "Googlebot", "+-+-+--+-++++n"],
  ["austrian", "GPTBot", "--------------"],
  ["local", "OtherBot", "--------------"],
  ["local", "Googlebot", "--------------"],
  ["local", "GPTBot", "--------------"],
])("in %s, %s keeps its verdicts %s, where n is noindex", (environment, agent, verdicts) => {
  expect(verdictsOf(compile(config, { environment }), agent, PATHS)).toBe(verdicts);
});

test.each([
  ["shop.example", "production"],
  ["localhost:3000", "production"],
  ["shop.fr", "french"],
  ["pr-1.example", "staging"],
  // The one change since, which the changelog gives: 0.2.0 hid this shop.
  ["www.shop.at", "austrian"],
])("%s gets %s", (host, environment) => {
  expect(compile(config).inspect("*", `https://${host}/`).environment).toBe(environment);
});

test("what is now read otherwise is a warning, and a broken expectation fails lint", () => {
  const policy = compile(config);
  expect(
    policy.site.warnings().map(({ severity, code, path }) => `${severity} ${code} ${path}`),
  ).toEqual([
    "warning ignored-tag robotsTag,2,userAgent,0",
    "warning hidden-catch-all environments,staging,hosts,0",
    "warning environment-opens-path environments,french,groups",
    "warning broken-expectation expect,0,index,1",
    "warning broken-expectation expect,1,allow,0",
    "warning broken-expectation expect,1,disallow,0",
    "warning broken-expectation expect,1,disallow,1",
    "warning broken-expectation expect,2,noindex,0",
  ]);
  expect(lint(policy).filter(({ severity }) => severity === "error")).toHaveLength(5);
});
