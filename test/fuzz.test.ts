import fc from "fast-check";
import { expect, test } from "vitest";
import { readClient } from "../src/core/bots/identify.js";
import { CONFIG_KEYS } from "../src/core/config/schema/schema.js";
import { resolveTarget } from "../src/core/site/target.js";
import { compile, diff, lint, parse, serialize, toConfig } from "../src/index.js";
import { readConfigText } from "../src/node/load-config.js";
import { CHROME } from "./support/headers.js";
import { problemsOf } from "./support/problems.js";
import { holds } from "./support/property.js";

import { soup } from "./support/soup.js";

test("the parser, and all that reads its result", () => {
  const pieces = [
    "\nUser-agent: ",
    "\nDisallow: /",
    "\nAllow:",
    "\nSitemap: https://a",
    "\nCrawl-delay: 1",
    "\nContent-Signal: ",
    "search=yes",
    "Googlebot",
    ..."\n\r\t *$/%#:,(a2é\u00a0\0\ud800",
  ];
  holds([soup(pieces)], (text) => {
    const policy = parse(text);
    const canonical = serialize(policy);
    expect(serialize(parse(canonical))).toBe(canonical);
    expect(lint(policy).filter(({ message }) => /\p{Cc}/u.test(message))).toEqual([]);
    expect(diff(policy, compile(toConfig(policy).config)).filter(({ example }) => example)).toEqual(
      [],
    );
  });
});

test("the header scanner and the request target", () => {
  const pieces = [
    CHROME,
    "Mozilla/5.0",
    "compatible",
    "like",
    "Googlebot",
    "bot",
    "http://",
    "%2e",
    "%",
    "..",
    ..."()[];,/ +@?#\\1",
  ];
  holds(
    [soup(pieces)],
    (text) => {
      expect(readClient(text)?.name ?? "person").not.toBe("");
      expect(resolveTarget(`/${text}`)).toMatch(/^\/[!-~]*$/);
    },
    2000,
  );
});

test("the config loader", () => {
  const pieces = [
    ...CONFIG_KEYS.map((key) => `${key}: `),
    "\ngroups:\n  - userAgent: a\n    ",
    "\n  ",
    "\n    ",
    "- ",
    "&a ",
    "*a",
    "<<: ",
    "!!set ",
    "/a",
    "? ",
    ..."\n[]{},:\"'*!|>#5~",
  ];
  holds(
    [soup(pieces)],
    (text) => {
      expect(
        problemsOf(() => readConfigText(text, "a.yaml")).filter(
          ({ line, message }) => !(line >= 1 && message),
        ),
      ).toEqual([]);
    },
    1000,
  );
});

test("the config validator", () => {
  const key = fc.constantFrom(...CONFIG_KEYS, "__proto__", "staging");
  const values = [
    fc.constantFrom(
      "*",
      "/a",
      "",
      "https://a.example",
      "noindex",
      "seo",
      "a.example",
      "Googlebot",
      null,
      undefined,
      true,
      5,
    ),
  ];
  holds(
    [fc.anything({ key, values, maxDepth: 4, maxKeys: 3, withMap: true })],
    (config) => {
      expect(
        problemsOf(() => compile(config)).filter(
          ({ code, message }) => !/^[a-z-]+$/.test(code) || /^Invalid/.test(message),
        ),
      ).toEqual([]);
    },
    2000,
  );
});
