import { expect, test } from "vitest";
import { requireTarget } from "../../src/core/site/target.js";
import { compile, parse, toConfig } from "../../src/index.js";
import { readSites } from "../support/corpus.js";
import { problemsOf } from "../support/problems.js";

test("with a locale, real files give each prefixed URL the verdict of the plain one", () => {
  const refused = [];
  const wrong = readSites().flatMap(({ file, text, cases }) => {
    // A locale that no file has rules of its own for.
    const config = { ...toConfig(parse(text)).config, locales: "de-LI" };
    const problems = problemsOf(() => compile(config));
    if (problems.some(({ code }) => code !== "file-too-large")) refused.push(file);
    if (problems.length > 0) return [];
    const policy = compile(config);
    return cases
      .map(([agent, url, allowed]) => [agent, requireTarget(url), allowed])
      .filter(([, path]) => !path.startsWith("/robots.txt"))
      .filter(([agent, path, allowed]) =>
        [path, `/de-LI${path}`].some((url) => policy.check(agent, url).allowed !== allowed),
      )
      .map((each) => [file, ...each]);
  });
  expect(wrong).toEqual([]);
  // Each has an Allow for one exact URL, which cannot be made to outrank a wildcard rule.
  expect(refused).toEqual(["www.chainreactioncycles.com.txt", "www.dell.com.txt"]);
});

test("with ten locales, no real file reaches the work limit", () => {
  const locales = Array.from("ABCDEFGHIJ", (letter) => `de-X${letter}`);
  const refused = readSites().filter(({ text }) =>
    problemsOf(() => compile({ ...toConfig(parse(text)).config, locales })).some(
      ({ code }) => code === "locales-too-complex",
    ),
  );
  expect(refused.map(({ file }) => file)).toEqual([]);
});
