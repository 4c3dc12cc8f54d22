import { resolve } from "node:path";
import { Readable } from "node:stream";
import { vi } from "vitest";
import { run as runProgram } from "../../src/cli/program.js";
import { run } from "./net.js";

const BIN = resolve("dist/esm/bin.js");

/** A line is split at spaces. Give a list for an argument that has one. */
const argumentsOf = (line) => (Array.isArray(line) ? line : line.split(" ").filter(Boolean));

/** The built command, in a process of its own. */
export const binaryIn =
  (cwd) =>
  (line, input = "") =>
    run(process.execPath, [BIN, ...argumentsOf(line)], { cwd, input, env: { FORCE_COLOR: "1" } });

let last = Promise.resolve();

/** The same in this process, which is ten times as quick. Commands share its folder, so they take turns. */
export const commandIn =
  (cwd) =>
  (line, input = "") => {
    const result = last.then(() => runHere(argumentsOf(line), cwd, input));
    last = result.then(
      () => {},
      () => {},
    );
    return result;
  };

async function runHere(args, cwd, input) {
  const printed = { stdout: "", stderr: "" };
  const stdin = Readable.from([Buffer.from(input)], { objectMode: false });
  const spies = [
    vi.spyOn(process, "stdin", "get").mockReturnValue(stdin),
    ...["stdout", "stderr"].map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text, done) => {
        printed[name] += text;
        done?.();
        return true;
      }),
    ),
  ];
  const home = process.cwd();
  try {
    process.chdir(cwd);
    const code = await runProgram([process.execPath, BIN, ...args]);
    return { code, ...printed, output: printed.stdout + printed.stderr };
  } finally {
    process.chdir(home);
    for (const spy of spies) spy.mockRestore();
  }
}
