import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

const [, README_YAML] = /```yaml\r?\n(.*?)```/s.exec(readFileSync(join(ROOT, "README.md"), "utf8"));
const APP = `
const start = performance.now();
const { robots } = await import("robotsmith/express");
const { loadConfig } = await import("robotsmith/node");
robots(loadConfig());
console.log(performance.now() - start);`;

/** The milliseconds that the README's set-up adds to a new process, with the package in `root`. */
export function coldStart(root) {
  const cwd = mkdtempSync(join(tmpdir(), "robotsmith-bench-"));
  try {
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(root, join(cwd, "node_modules/robotsmith"), "junction");
    writeFileSync(join(cwd, "robots.config.yaml"), README_YAML);
    writeFileSync(join(cwd, "app.mjs"), APP);
    return Number(execFileSync(process.execPath, ["app.mjs"], { cwd }));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
