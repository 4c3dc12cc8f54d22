import fc from "fast-check";
import { expect, test } from "vitest";
import { readClient } from "../src/core/bots/identify.js";
import { CONFIG_KEYS } from "../src/core/config/schema.js";
import { resolveTarget } from "../src/core/http/target.js";
import { Audit } from "../src/core/review/audit/audit.js";
import { compile, diff, lint, parse, serialize, toConfig } from "../src/index.js";
import { readConfigText } from "../src/node/load-config.js";
import { CHROME, GPTBOT } from "./support/headers.js";
import { problemsOf } from "./support/problems.js";
import { holds } from "./support/property.js";

/** The format's own pieces, in any order, among arbitrary characters. `problemsOf` rethrows any error that is not ours. */
const soup = (pieces) =>
  fc
    .array(
      fc.oneof(
        { weight: 9, arbitrary: fc.constantFrom(...pieces) },
        fc.string({ unit: "binary", maxLength: 3 }),
      ),
      { maxLength: 40, size: "max" },
    )
    .map((parts) => parts.join(""));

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

test("the log reader", () => {
  const good = `203.0.113.1 - - [05/Mar/2026:10:00:00 +0100] "GET /a HTTP/1.1" 200 5 "-" "${GPTBOT}"`;
  const json = JSON.stringify({ time: 1_772_000_000_000, path: "/a", userAgent: GPTBOT });
  const damaged = fc
    .tuple(
      fc.constantFrom(good, json),
      fc.nat(90),
      fc.nat(3),
      fc.oneof(soup([...'9" \\[]{}e-']), fc.constantFrom(..."0123456789")),
    )
    .map(([line, at, length, junk]) => line.slice(0, at) + junk + line.slice(at + length));
  holds([fc.array(damaged, { maxLength: 5 })], (lines) => {
    const audit = new Audit(parse("User-agent: *\nDisallow: /b\nCrawl-delay: 1"));
    for (const line of [good, ...lines]) audit.addLine(line);
    const { requests, unreadableLines } = audit.report();
    expect(requests + unreadableLines).toBe(lines.length + 1);
  });
});
