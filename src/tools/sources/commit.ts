import { type ExecFileSyncOptions, execFileSync } from "node:child_process";
import { readdirSync, rmdirSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { MAX_FILE_SIZE } from "../../core/robotstxt/lines.js";
import { messageOf, show } from "../../core/wording.js";
import { fileError, type IoError } from "../../node/read-file.js";

/** Git sets these for a hook, and they are right only in the folder where the hook starts. */
const HOOK_VARIABLES = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** One commit of a git repository. Reading it changes neither the index nor the working tree. */
export class Commit {
  /** The top folder of the working tree. */
  readonly root: string;
  readonly id: string;
  readonly env = { ...process.env, ...HOOK_VARIABLES };

  /** @param folder Any folder of the repository. */
  constructor(
    readonly ref: string,
    folder: string,
  ) {
    if (ref === "" || ref.startsWith("-")) {
      throw new Error(`${show(ref)} is not a git ref. Give --base a branch, a tag or a commit.`);
    }
    this.root = resolve(folder, this.#revParse(folder, "--show-cdup"));
    try {
      this.id = this.#revParse(folder, "--verify", `${ref}^{commit}`);
    } catch {
      const fix =
        this.#revParse(folder, "--is-shallow-repository") === "true"
          ? 'This clone is shallow, so fetch it first. In GitHub Actions, give actions/checkout a greater "fetch-depth", or 0 for all.'
          : 'Check the name. A branch that was never checked out here is called like "origin/main".';
      throw this.failure(`Git knows no such commit. ${fix}`);
    }
  }

  get isSubmodule(): boolean {
    return this.#revParse(this.root, "--show-superproject-working-tree") !== "";
  }

  /** What a file of the working tree held, if it existed. */
  read(file: string): Uint8Array | undefined {
    const input = `${this.id}:${relative(this.root, file).replaceAll(sep, "/")}\n`;
    const output = this.#git(["cat-file", "--batch", "--follow-symlinks"], { input });
    const start = output.indexOf("\n") + 1;
    const header = output.toString("utf8", 0, start);
    if (header.endsWith(" missing\n")) return undefined;
    if (/^\w+ blob /.test(header)) return output.subarray(start, -1);
    throw this.failure(`${show(file)} is a folder there, or a link that leads to no tracked file.`);
  }

  /** Writes every tracked file into a folder, which then has no trace of a submodule. */
  copyTo(folder: string, temporaryIndex: string): void {
    const env = { ...this.env, GIT_INDEX_FILE: temporaryIndex };
    this.#git(["read-tree", this.id], { env });
    this.#git(["checkout-index", "--all", `--prefix=${folder}/`], { env });
    // Git leaves an empty folder for each, which code would take for the submodule's content.
    for (const path of this.folders()) {
      const copy = resolve(folder, relative(this.root, path));
      if (readdirSync(copy).length === 0) rmdirSync(copy);
    }
  }

  /** Each folder and submodule of the commit, as an absolute path of the working tree. */
  folders(): string[] {
    return this.list(`ls-tree -r -d --name-only ${this.id}`);
  }

  /** The paths that a git command lists, as absolute paths of the working tree. */
  list(command: string): string[] {
    const names = this.#git([...command.split(" "), "-z"]).toString();
    return (names.match(/[^\0]+/g) ?? []).map((name) => resolve(this.root, name));
  }

  failure(message: string): IoError {
    return fileError(`--base ${this.ref}`, "unreadable-base", message);
  }

  #revParse(cwd: string, ...args: string[]): string {
    return String(this.#git(["rev-parse", ...args], { cwd })).trim();
  }

  #git(args: string[], options: Pick<ExecFileSyncOptions, "cwd" | "env" | "input"> = {}): Buffer {
    try {
      const defaults = { cwd: this.root, env: this.env, maxBuffer: MAX_FILE_SIZE + 1024 };
      return execFileSync("git", args, { stdio: "pipe", ...defaults, ...options });
    } catch (failure) {
      // Node puts the command on the first line, and what git said on the next.
      const [summary, said] = messageOf(failure).split("\n");
      throw this.failure(`Cannot read it with git (${said || summary}).`);
    }
  }
}
