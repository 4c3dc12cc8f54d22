import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { warning } from "../../core/diagnostic.js";
import { PRODUCTION } from "../../core/site/environment.js";
import { show } from "../../core/wording.js";
import { CONFIG_NAMES } from "../../node/load-config.js";
import { fileError, IoError, reasonOf } from "../../node/read-file.js";
import { type Exported, importConfig } from "./code-config.js";
import { Commit } from "./commit.js";
import { onInterrupt } from "./interrupt.js";
import { isSiteUrl, kindOfName } from "./kind.js";
import { fromBytes, fromCode, type Source } from "./source.js";
import { addUntracked, isInside, redirectLinks } from "./untracked.js";

const NOT_IN_COPY =
  "A commit cannot give a package that has moved, a submodule that has changed, a link out of the repository, or the ignored files of a changed package or the config's own. If the config needs one, build the commit in another folder, and give diff both configs.";

/** A file as it was at a git ref. One that did not exist yet is read as a config that says nothing. */
export async function readBase(ref: string, name: string, environment: string): Promise<Source> {
  if (name === "-" || isSiteUrl(name)) {
    throw new Error(`--base reads a file as it was at a commit, and ${show(name)} is no file.`);
  }
  // The branch may have removed the file's folder.
  const hasFolder = existsSync(dirname(name));
  const named = resolve(dirname(name));
  const real = hasFolder ? realpathSync(named) : named;
  // A link below the working folder may have led elsewhere at the commit, so git is to follow it.
  const isLinked = real !== named && isInside(process.cwd(), named);
  const folder = isLinked ? named : real;
  const commit = new Commit(ref, hasFolder && !isLinked ? folder : process.cwd());
  if (commit.isSubmodule && !isInside(commit.root, process.cwd())) {
    throw commit.failure(
      `${show(name)} is in a submodule, which has commits of its own. Run diff inside it, with the commit that "git ls-tree" shows for it as --base.`,
    );
  }
  // The branch may have moved the config to another format.
  const aliases = CONFIG_NAMES.includes(basename(name)) ? CONFIG_NAMES : [];
  for (const each of [basename(name), ...aliases]) {
    const bytes = commit.read(join(folder, each));
    if (!bytes) continue;
    const label = `${ref}:${join(dirname(name), each)}`;
    return kindOfName(each) === "code"
      ? fromCode(label, await importAt(commit, join(folder, each), label), environment)
      : fromBytes(label, bytes, environment);
  }
  const message = `The file is not in ${show(ref)}, so it is compared with a site that has no rules. If it replaces another file, give that one's name first.`;
  return {
    ...fromBytes(`${ref}:${name}.yaml`, Buffer.from("groups: []"), PRODUCTION),
    findings: [{ ...warning("new-file", message), file: name }],
  };
}

/** Code may import or read other files, so it runs in a copy of the whole commit. */
async function importAt(commit: Commit, file: string, label: string): Promise<Exported> {
  let scratch = "";
  const remove = onInterrupt(() => rmSync(scratch, { recursive: true, force: true }));
  // The copy repeats the whole path, so that it has room for packages from above the repository.
  const copyOf = (path: string): string => join(scratch, path.replace(/^(\w):/, "$1"));
  try {
    scratch = mkdtempSync(join(realpathSync(tmpdir()), "robotsmith-base-"));
    commit.copyTo(copyOf(commit.root), join(scratch, ".index"));
    redirectLinks(copyOf(commit.root), copyOf);
    addUntracked(commit, file, copyOf);
    const cwd = copyOf(existsSync(copyOf(process.cwd())) ? process.cwd() : commit.root);
    // These variables would lead back to the working tree.
    const env = { ...commit.env, PWD: cwd, INIT_CWD: cwd, NODE_PATH: undefined };
    return await importConfig(copyOf(file), { cwd, env });
  } catch (failure) {
    const [found] = failure instanceof IoError ? failure.diagnostics : [];
    if (found?.code === "unreadable-base") throw failure;
    if (!found) throw commit.failure(`Cannot copy it: ${reasonOf(failure)}.`);
    const cause = found.message.replaceAll(scratch, "").replace(/\.?$/, ".");
    throw fileError(label, "unreadable-base", `${cause} ${NOT_IN_COPY}`);
  } finally {
    remove();
  }
}
