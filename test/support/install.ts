import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect } from "vitest";
import { writeFiles } from "./folder.js";
import { run } from "./net.js";

async function npm(cwd, ...args) {
  const env = { npm_config_update_notifier: "false" };
  const { code, stdout, output } = await run("npm", args, { cwd, env });
  expect(code, output).toBe(0);
  return stdout;
}

/** Packs a copy that has no scripts, since `prepare` would rebuild dist while other tests read it. */
async function pack(folder) {
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  const copy = join(folder, "package");
  writeFiles(copy, { "package.json": JSON.stringify(manifest) });
  for (const file of manifest.files.filter((each) => !each.startsWith("!"))) {
    cpSync(file, join(copy, file), { recursive: true });
  }
  const tarball = await npm(copy, "pack", "--silent", "--pack-destination", folder);
  rmSync(copy, { recursive: true });
  return `./${tarball.trim()}`;
}

/** A project for one test file, with our tarball and some packages from the registry installed. */
export function projectWith(packages, files) {
  const folder = mkdtempSync(join(tmpdir(), "robotsmith-"));
  beforeAll(async () => {
    writeFiles(folder, { "package.json": '{ "private": true, "type": "module" }', ...files });
    const tarball = await pack(folder);
    await npm(folder, "install", "--ignore-scripts", "--no-audit", tarball, ...packages);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
