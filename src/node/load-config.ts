import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { findProblems } from "../core/config/compile/compile.js";
import type { RobotsConfig } from "../core/config/schema/types.js";
import { byLine, type Diagnostic, RobotsConfigError } from "../core/diagnostic.js";
import { listOf } from "../core/wording.js";
import { fileError, IoError, overLimit, readBytes } from "./read-file.js";
import { readYamlConfig } from "./yaml-config.js";

export const DATA_CONFIG = /\.(?:ya?ml|json)$/i;
export const CODE_CONFIG = /\.[cm]?[jt]s$/i;
/** @internal */
export const CONFIG_NAMES = ["yaml", "yml", "json", "ts", "mts", "cts", "js", "mjs", "cjs"].map(
  (extension) => `robots.config.${extension}`,
);
const DATA_CONFIG_NAMES = CONFIG_NAMES.filter((name) => DATA_CONFIG.test(name));
const MAX_CONFIG_SIZE = 2 * 2 ** 20;

export interface ConfigFile {
  readonly config: RobotsConfig;
  locate(diagnostic: Diagnostic): Diagnostic;
}

/**
 * Reads and validates a YAML or JSON config: by default, `robots.config.yaml` (or `.yml`, or
 * `.json`) in the working directory.
 *
 * @throws {RobotsConfigError} listing every problem with its `file:line:column`.
 * @example
 * app.use(robots(loadConfig(new URL("./robots.config.yaml", import.meta.url))));
 */
export function loadConfig(path?: string | URL): RobotsConfig {
  try {
    const file =
      path instanceof URL ? fileURLToPath(path) : (path ?? findConfig(DATA_CONFIG_NAMES));
    if (CODE_CONFIG.test(file)) {
      const message = "loadConfig() reads YAML and JSON. Import a config that is code.";
      throw fileError(file, "unreadable-file", message);
    }
    return readConfigText(decodeConfig(readBytes(file, MAX_CONFIG_SIZE), file), file).config;
  } catch (failure) {
    // An app catches one class, whatever keeps its config from loading.
    throw failure instanceof IoError ? new RobotsConfigError(failure.diagnostics) : failure;
  }
}

/** The one `robots.config.*` in the working directory. */
export function findConfig(names: readonly string[] = CONFIG_NAMES): string {
  const found = names.filter((file) => existsSync(file));
  if (found.length > 1) {
    const message = `Found ${listOf(found)}. Remove one, or name the one to use.`;
    throw fileError(process.cwd(), "ambiguous-config", message);
  }
  if (found[0]) return found[0];
  const message =
    'There is no robots.config.yaml here. Run "npx robotsmith init", or give its path.';
  throw fileError(process.cwd(), "missing-config", message);
}

export function readConfigText(text: string, file: string): ConfigFile {
  const { data, problems, locate } = readYamlConfig(text.replace(/\r\n?/g, "\n"), file);
  const config = data as RobotsConfig;
  // What follows from a mistake in the YAML would only repeat it.
  const mistaken = new Set(problems.map(({ line }) => line));
  const others = findProblems(config)
    .map(locate)
    .filter(({ line }) => !mistaken.has(line));
  if (problems.length + others.length > 0) {
    throw new RobotsConfigError([...problems, ...others].sort(byLine));
  }
  return { config, locate };
}

/** @internal */
export function decodeConfig(bytes: Uint8Array, file: string): string {
  if (bytes.length > MAX_CONFIG_SIZE) throw overLimit(file, MAX_CONFIG_SIZE);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw fileError(file, "not-utf8", "The file is not UTF-8 text. Save it as UTF-8.");
  }
}
