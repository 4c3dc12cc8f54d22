import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { RobotsConfig } from "../../core/config/schema/types.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { fileError } from "../../node/read-file.js";
import { onInterrupt } from "./interrupt.js";

/** What the code exported if that is a valid config, or else what is wrong with it. */
export type Exported = { config: RobotsConfig } | { problems: readonly Diagnostic[] };
export type Reply = Exported | { failure: string };
const REPLY_DESCRIPTOR = 3;
const DEADLINE_MS = 30_000;

/**
 * Runs a config that is code in a process of its own, so that it shares no module and no variable
 * with another config. What it prints goes to standard error.
 */
export async function importConfig(
  file: string,
  options: { cwd?: string; env?: NodeJS.ProcessEnv; timeout?: number } = {},
): Promise<Exported> {
  const manifest = createRequire(import.meta.url).resolve("robotsmith/package.json");
  const args = [join(manifest, "../dist/esm/run-config.js"), resolve(file), `${REPLY_DESCRIPTOR}`];
  const child = spawn(process.execPath, args, {
    timeout: DEADLINE_MS,
    killSignal: "SIGKILL",
    ...options,
    stdio: ["ignore", 2, 2, "pipe"],
  });
  const [json, [code, signal]] = await Promise.all([
    text(child.stdio[REPLY_DESCRIPTOR] as Readable),
    once(child, "exit"),
  ]).finally(onInterrupt(() => child.kill("SIGKILL")));
  const ending = child.killed
    ? `it exported none within ${(options.timeout ?? DEADLINE_MS) / 1000} seconds.`
    : `it ended the process (${signal ?? `exit code ${code}`}) before it exported one.`;
  const reply: Reply = json ? JSON.parse(json) : { failure: ending };
  if (!("failure" in reply)) return reply;
  throw fileError(file, "unreadable-file", `Cannot load the config: ${reply.failure}`);
}
