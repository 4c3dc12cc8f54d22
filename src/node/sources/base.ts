import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import {
  type Diagnostic,
  DiagnosticError,
  RobotsConfigError,
  warning,
} from "../../core/diagnostic.js";
import { PRODUCTION } from "../../core/site/environment.js";
import { show } from "../../core/wording.js";
import { CONFIG_NAMES } from "../load-config.js";
import { Commit } from "./commit.js";
import { isSiteUrl, kindOfName } from "./kind.js";
import { fromBytes, readSource, type Source } from "./source.js";

/** A file as it was at a git ref. One that did not exist yet is read as a config that says nothing. */
export async function readBase(ref: string, name: string, environment: string): Promise<Source> {
  if (name === "-" || isSiteUrl(name)) {
    throw new Error(`--base reads a file as it was at a commit, and ${show(name)} is no file.`);
  }
  const exists = existsSync(dirname(name));
  const folder = exists ? realpathSync(dirname(name)) : resolve(dirname(name));
  const commit = new Commit(ref, exists ? folder : process.cwd());
  // The branch may have moved the config to another format.
  const aliases = CONFIG_NAMES.includes(basename(name)) ? CONFIG_NAMES : [];
  for (const each of [basename(name), ...aliases]) {
    const bytes = commit.read(join(folder, each));
    if (!bytes) continue;
    const label = `${ref}:${join(dirname(name), each)}`;
    return kindOfName(each) === "code"
      ? readCode(commit, join(folder, each), label, environment)
      : fromBytes(label, bytes, environment);
  }
  const message = `The file is not in ${show(ref)}, so it is compared with a site that has no rules. If it replaces another file, give that one's name first.`;
  return {
    ...fromBytes(`${ref}:${name}.yaml`, Buffer.from("groups: []"), PRODUCTION),
    findings: [{ ...warning("new-file", message), file: name }],
  };
}

/**
 * Code may import or read other files, so it runs in a copy of the whole commit. The copy is made
 * beside the config, where it finds the same installed packages.
 */
async function readCode(
  commit: Commit,
  file: string,
  label: string,
  environment: string,
): Promise<Source> {
  const cwd = process.cwd();
  const scratch = mkdtempSync(join(existsSync(file) ? dirname(file) : cwd, ".robotsmith-base-"));
  const relabel = (finding: Diagnostic): Diagnostic => ({ ...finding, file: label });
  try {
    const tree = commit.copyTo(scratch);
    const copyOf = (path: string): string => join(tree, relative(commit.root, path));
    linkWorkspaces(file, join(scratch, "node_modules"), commit.root, copyOf);
    process.chdir(isInside(commit.root, cwd) && existsSync(copyOf(cwd)) ? copyOf(cwd) : tree);
    const source = await readSource(copyOf(file), environment);
    return { ...source, name: label, findings: source.findings.map(relabel) };
  } catch (failure) {
    if (!(failure instanceof DiagnosticError)) throw failure;
    throw new RobotsConfigError(failure.diagnostics.map(relabel));
  } finally {
    process.chdir(cwd);
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A monorepo's own packages are installed as links to today's files. These lead to the copy's. */
function linkWorkspaces(
  file: string,
  modules: string,
  root: string,
  copyOf: (path: string) => string,
): void {
  const folders = createRequire(file).resolve.paths("any") ?? [];
  for (const folder of folders.filter((each) => isInside(root, each) && existsSync(each))) {
    for (const name of packagesIn(folder).filter((each) => each !== "robotsmith")) {
      const [installed, link] = [realpathSync(join(folder, name)), join(modules, name)];
      if (!isInside(root, installed) || !existsSync(copyOf(installed)) || existsSync(link))
        continue;
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(copyOf(installed), link, "junction");
    }
  }
}

function packagesIn(folder: string): string[] {
  return readdirSync(folder)
    .flatMap((name) =>
      name.startsWith("@") ? readdirSync(join(folder, name)).map((each) => join(name, each)) : name,
    )
    .filter((name) => existsSync(join(folder, name)));
}

function isInside(folder: string, path: string): boolean {
  return !relative(folder, path).startsWith("..");
}
