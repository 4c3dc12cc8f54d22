import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { readBase } from "../../src/node/sources/base.js";
import { commandIn } from "../support/cli.js";
import { blocksOf } from "../support/docs.js";
import { folderWith, writeFiles } from "../support/folder.js";
import { run } from "../support/net.js";
import { CONFIG, TEXT } from "../support/project.js";

const SETTINGS = ["user.name=a", "user.email=a@a.example", "commit.gpgsign=false"];
const git = (cwd, ...args) =>
  execFileSync("git", [...SETTINGS.flatMap((each) => ["-c", each]), ...args], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  });

/** A repository whose main branch has `committed`, and whose working tree also has `edits`. */
function repository(committed, edits = {}) {
  const folder = folderWith({ ".gitignore": "node_modules\n", ...committed });
  git(folder, "init", "--initial-branch=main");
  git(folder, "add", ".");
  git(folder, "commit", "--message=Start");
  writeFiles(folder, edits);
  return folder;
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

const base = (folder, name, ref = "main") => readBase(ref, join(folder, name), "production");

test.each([
  ["a/robots.config.yaml", CONFIG, "a/robots.config.yaml"],
  ["my config.json", '{"groups":{"userAgent":"*","disallow":"/cart"}}', "my config.json"],
  ["public/robots.txt", TEXT, "public/robots.txt"],
  ["robots.config.yml", CONFIG, "robots.config.ts"],
])("%s is read as it was committed", async (committed, text, name) => {
  const { policy, findings } = await base(repository({ [committed]: text }, { [name]: "" }), name);
  expect([policy.text, findings]).toEqual([TEXT, []]);
});

test("code gets the commit's imports, files and workspace packages, and leaves no trace", async () => {
  const filesWith = (path) => ({
    "web/own.ts": `export const own: string = "/own-${path}";`,
    "web/read.txt": `/read-${path}`,
    "routes/index.js": `exports.shared = "/shared-${path}";`,
  });
  const config = `import { readFileSync } from "node:fs";
    import { shared } from "@shop/routes";
    import { defineConfig } from "robotsmith";
    import { own } from "./own.js";
    const disallow = [own, shared, readFileSync("read.txt", "utf8")];
    export default defineConfig({ groups: { userAgent: "*", disallow } });`;
  const folder = repository({ ...filesWith("a"), "web/robots.config.ts": config }, filesWith("b"));
  link(join(folder, "routes"), join(folder, "node_modules/@shop/routes"));
  link(resolve("."), join(folder, "web/node_modules/robotsmith"));
  const status = git(folder, "status", "--short");

  const { stdout } = await commandIn(join(folder, "web"))("diff --base main --json");
  expect(JSON.parse(stdout).changes.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    ...["own", "read", "shared"].map((name) => `closed /${name}-b`),
    ...["own", "read", "shared"].map((name) => `opened /${name}-a`),
  ]);
  expect(git(folder, "status", "--short")).toBe(status);
});

test("a new config is compared with no rules, or with the file that it replaces", async () => {
  const robotsmith = commandIn(
    repository({ "robots.txt": TEXT }, { "robots.config.yaml": CONFIG }),
  );
  const [alone, replacing] = await Promise.all([
    robotsmith("diff --base main"),
    robotsmith("diff --base main robots.txt robots.config.yaml"),
  ]);
  expect(alone).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/added +environment staging.*closed +\/cart/s),
    stderr: expect.stringContaining("new-file"),
  });
  expect(replacing).toMatchObject({ code: 0, stdout: "No difference for crawlers.\n" });
});

test("what cannot be read gets an error that names the cause", async () => {
  const folder = repository({ "a.yaml": CONFIG, "b.ts": "throw new Error('broken');" });
  const shallow = folderWith();
  git(shallow, "clone", "--depth=1", `file://${folder}`, ".");
  await expect(base(folder, "a.yaml", "mian")).rejects.toThrow(/no such commit. Check the name/);
  await expect(base(shallow, "a.yaml", "origin/dev")).rejects.toThrow(/shallow.*fetch-depth/);
  await expect(base(folder, "a.yaml", "--all")).rejects.toThrow(/not a git ref/);
  await expect(base(folderWith(), "a.yaml")).rejects.toThrow(/not a git repository/);
  await expect(base(folder, "b.ts")).rejects.toThrow(
    /main:.*b\.ts: Cannot load the config: broken/,
  );
  await expect(readBase("main", "-", "production")).rejects.toThrow(/is no file/);
});

test("the workflow in the manual writes a summary, and fails only if it cannot compare", async () => {
  const workflow = blocksOf("docs/diff.md").find(({ language }) => language === "yml");
  const script = parseYaml(workflow.code)
    .jobs.robots.steps.at(-1)
    .run.replace("npx robotsmith", `node ${resolve("dist/esm/bin.js")}`);
  const cwd = folderWith();
  git(cwd, "clone", repository({ "robots.config.yaml": CONFIG }), ".");
  writeFiles(cwd, { "robots.config.yaml": CONFIG.replace("/cart", "/") });
  const step = (branch) =>
    run("bash", ["-e", "-c", script], {
      cwd,
      env: { GITHUB_BASE_REF: branch, GITHUB_STEP_SUMMARY: "summary.md" },
    });

  expect((await step("main")).code).toBe(0);
  expect(readFileSync(join(cwd, "summary.md"), "utf8")).toContain("- **closed** `/` (for example");
  expect((await step("gone")).code).toBe(1);
});
