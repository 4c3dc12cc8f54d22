import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GENERATED } from "../scripts/generate/files.js";

test.each(Object.entries(GENERATED))("%s is as `npm run generate` writes it", (file, render) => {
  expect(readFileSync(file, "utf8")).toBe(render());
});

test.each([
  [
    "index",
    "RobotsConfigError compile defineConfig diff identify lint parse reloadable serialize toConfig",
  ],
  ["adapters/express", "guard robots"],
  ["adapters/koa", "guard robots"],
  ["adapters/fastify", "guard robots"],
  ["adapters/hono", "guard robots"],
  ["adapters/fetch", "guard robots"],
  ["adapters/next/index", "chain guard robots robotsPage robotsRoute withRobots"],
  ["node/index", "loadConfig verifyBots"],
])("the public names of %s", async (entry, names) => {
  const exported = await import(/* @vite-ignore */ `../src/${entry}.ts`);
  expect(Object.keys(exported).sort().join(" ")).toBe(names);
});
