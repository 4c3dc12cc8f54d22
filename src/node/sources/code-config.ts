import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { deserialize } from "node:v8";
import type { RobotsConfig } from "../../core/config/schema/types.js";
import { fileError } from "../read-file.js";
import { onInterrupt } from "./interrupt.js";
import { REPLY_DESCRIPTOR, type Reply, unpack } from "./reply.js";

/**
 * Runs a config that is code in a process of its own, so that it shares no module and no variable
 * with another config. What it prints goes to standard error.
 */
export async function importConfig(
  file: string,
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<RobotsConfig> {
  const manifest = createRequire(import.meta.url).resolve("robotsmith/package.json");
  const args = [join(manifest, "../dist/esm/run-config.js"), resolve(file)];
  const child = spawn(process.execPath, args, { ...options, stdio: ["ignore", 2, 2, "pipe"] });
  const [bytes, [code, signal]] = await Promise.all([
    buffer(child.stdio[REPLY_DESCRIPTOR] as Readable),
    once(child, "exit"),
  ]).finally(onInterrupt(() => child.kill("SIGKILL")));
  const ending = `it ended the process (${signal ?? `exit code ${code}`}) before it exported one.`;
  const reply: Reply = bytes.length > 0 ? deserialize(bytes) : { failure: ending };
  if ("config" in reply) return unpack(reply.config) as RobotsConfig;
  throw fileError(file, "unreadable-file", `Cannot load the config: ${reply.failure}`);
}
