import { expect, test } from "vitest";
import { compile, lint, parse, toConfig } from "../../../src/index.js";

const NO_TRAINING = {
  userAgent: "*",
  disallow: "/cart",
  contentSignal: { search: true, aiTrain: false },
};
const ofSignals = (findings) => findings.filter(({ code }) => /signal|route/.test(code));

test.each([
  [{ disallow: "/cart" }, true],
  [{ disallow: "/", allow: "/blog/" }, true],
  [{ inherit: true, contentSignal: { search: true } }, true],
  [{ disallow: "/cart", contentSignal: { path: "/docs/", aiTrain: false } }, true],
  [{ disallow: "/cart", inherit: true }, false],
  [{ disallow: "/cart", contentSignal: { aiTrain: true } }, false],
  [{ disallow: "/" }, false],
  [{ crawlDelay: 5 }, false],
])("whether GPTBot with %j loses the no of *, in a config and in its file: %s", (group, isLost) => {
  const policy = compile({ groups: [NO_TRAINING, { userAgent: "GPTBot", ...group }] });
  const lost = {
    code: "lost-signal",
    agents: ["GPTBot"],
    message: expect.stringContaining("ai-train=no"),
  };
  for (const findings of [policy.site.warnings(), lint(policy), lint(parse(policy.text))]) {
    expect(ofSignals(findings)).toMatchObject(isLost ? [lost] : []);
  }
});

test.each([{ inherit: false }, { accept: "lost-signal" }])("%j says that it is meant", (more) => {
  const groups = [NO_TRAINING, { userAgent: "GPTBot", disallow: "/cart", ...more }];
  expect(lint(compile({ groups }))).toEqual([]);
});

test("a signal above every group warns in a file, in its import, and in the config that makes", () => {
  const policy = parse("Content-Signal: ai-train=no\nUser-agent: *\nDisallow: /cart");
  const { config, diagnostics } = toConfig(policy);
  for (const findings of [lint(policy), diagnostics, compile(config).site.warnings()]) {
    expect(findings).toMatchObject([{ code: "misplaced-signal", severity: "warning" }]);
  }
});

test.each([
  ["Content-Signal: search=yes, ai-train=no, use=full,", undefined],
  ["Content-Usage: /blog/ train-ai=n", undefined],
  ["Content-Signal: ai-trian=no", 'Did you mean "ai-train"?'],
  ["Content-Signal: ai-train=n", "yes, no"],
  ["Content-Usage: train-ai=no", "y, n"],
  ["Content-Signal: search=yes ai-train=no", "yes, no"],
  ["Content-Signal:", "Use one of"],
  ["Content-Signal: /orders/:id ai-train=no", "route patterns"],
])("%s gets the advice %s", (line, advice) => {
  const messages = lint(parse(`User-agent: *\nDisallow:\n${line}`)).map(({ message }) => message);
  expect(messages).toEqual(advice ? [expect.stringContaining(advice)] : []);
});

test("a mistake that is repeated for each bot is one finding, which names them", () => {
  const names = ["Googlebot", "Applebot", "Applebot-Extended", "Amazonbot"];
  const groups = names.map((name) => `User-agent: ${name}\nDisallow: admin\nCrawl-delay: 5\n`);
  const policy = parse(`User-agent: *\nDisallow: /cart\n${groups.join("")}`);
  expect(lint(policy)).toMatchObject([
    { code: "ignored-delay", line: 3, agents: ["Googlebot", "Applebot", "Amazonbot"] },
    // Applebot leaves the group of Googlebot, which does not close the path either.
    { code: "opens-closed-path", agents: names.toSpliced(1, 1) },
    {
      code: "dead-rule",
      alsoAt: [{ line: 7 }, { line: 10 }, { line: 13 }],
      message: expect.stringContaining(
        'line 13, for "Googlebot", "Applebot", "Applebot-Extended" and "Amazonbot".',
      ),
    },
  ]);
});
