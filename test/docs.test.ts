import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { compile } from "../src/index.js";
import { readConfigText } from "../src/node/load-config.js";
import { commandIn } from "./support/cli.js";
import { blocksOf, PAGES, sourceText } from "./support/docs.js";
import { folderWith } from "./support/folder.js";
import { GPTBOT } from "./support/headers.js";
import { listen, run, urlOf } from "./support/net.js";

const blocks = PAGES.flatMap(blocksOf);
const inLanguage = (wanted) => blocks.filter(({ language }) => language === wanted);
const CONFIG = 'groups:\n  - { userAgent: "*", disallow: /checkout }\n';
const FILE = "User-agent: *\nDisallow: /checkout\n";

test.each(inLanguage("yaml"))(
  "the config at $place is valid, and publishes what is shown",
  (block) => {
    const { text } = compile(readConfigText(block.code, "a.yaml").config);
    const following = blocks[blocks.indexOf(block) + 1];
    if (following.language === "text") expect(text).toBe(following.code);
    else expect(text).toContain("User-agent:");
  },
);

/** What the pages take the reader to have already. */
const SURROUNDINGS = `
import { deepStrictEqual } from "node:assert";
import express from "express";
import { Redis } from "ioredis";
import { guard, robots } from "robotsmith/express";
import { loadConfig } from "robotsmith/node";
const config = loadConfig();
const redis = new Redis({ lazyConnect: true });
const cms = { get: async () => config };
const findTenant = async () => ({ robotsConfig: config });
Object.assign(globalThis, { app: express(), cms, config, deepStrictEqual, findTenant, guard, redis, robots });`;

const VISIT = `
const visited = app.listen(0, "127.0.0.1", async () => {
  const answer = await fetch("http://127.0.0.1:" + visited.address().port + "/robots.txt");
  console.log(await answer.text());
  process.exit();
});`;

test.each(inLanguage("js"))("the code at $place runs, and gives what it says", async ({ code }) => {
  const checked = code
    .replace("app.listen(3000);", "")
    .replace(/^(.+); \/\/ => (.+)$/gm, "deepStrictEqual($1, $2);");
  const cwd = folderWith(
    {
      "robots.config.yaml": CONFIG,
      "surroundings.js": SURROUNDINGS,
      "example.js": `import "./surroundings.js";\n${checked}${VISIT}`,
    },
    resolve(".tmp"),
  );
  const result = await run(process.execPath, ["example.js"], { cwd });
  expect(result).toMatchObject({ code: 0, stderr: "" });
  if (code.includes("app.use(robots(")) expect(result.stdout).toContain(FILE);
});

test.each(inLanguage("sh"))("the commands at $place run", async ({ code }) => {
  const site = await listen((_request, response) =>
    response.setHeader("Content-Type", "text/plain").end(FILE),
  );
  const log = `203.0.113.1 - - [02/Nov/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 5 "-" "${GPTBOT}"\n`;
  const robotsmith = commandIn(
    folderWith(
      {
        "public/robots.txt": FILE,
        "access.log": log,
        "access.log.2.gz": gzipSync(log),
        ...(/ init| import/.test(code) ? {} : { "robots.config.yaml": CONFIG }),
      },
      resolve(".tmp"),
    ),
  );
  for (const line of code.trim().split("\n")) {
    const command = line.replace("npx robotsmith", "").replace("https://shop.example", urlOf(site));
    const exitCode = line.includes("check /checkout") ? 1 : 0;
    expect(await robotsmith(command), line).toMatchObject({ code: exitCode });
  }
});

test("the diagnostics page lists the codes that the source has, and no others", () => {
  const codesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, code]) => code).sort();
  const codes = codesIn(readFileSync("src/core/codes.ts", "utf8"), /"([\w-]+)"/g);
  expect(codesIn(readFileSync("docs/diagnostics.md", "utf8"), /^\| `([\w-]+)`/gm)).toEqual(codes);
  // Each stands once in that list, and at least once where it is given.
  const source = sourceText();
  expect(codes.filter((code) => source.split(`"${code}"`).length < 3)).toEqual([]);
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const anchorsOf = (file) =>
    readFileSync(file, "utf8")
      .match(/(?<=^#+ ).+/gm)
      .map((heading) => heading.toLowerCase().replaceAll(" ", "-").replaceAll("'", ""));
  const links = readFileSync(page, "utf8").match(/(?<=\]\()(?!https:)[^)]+/g) ?? [];
  const broken = links.filter((link) => {
    const [path, anchor] = link.split("#");
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});
