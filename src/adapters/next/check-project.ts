import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createJiti } from "jiti";
import { siteOf } from "../../core/config/compile/compile.js";
import { formatDiagnostic } from "../../core/diagnostic.js";
import { warn } from "../../core/http/faults.js";
import type { Site } from "../../core/site/site.js";
import { DATA_CONFIG, loadConfig } from "../../node/load-config.js";

const EXTENSIONS = ["yaml", "yml", "json", "ts", "mts", "js", "mjs"];

/**
 * Compiles the config in the working directory, and prints its warnings. Next itself loads no route
 * and no proxy until a request comes. Gives `false` if the check is left to them.
 *
 * @throws {RobotsConfigError} if the config is invalid, or has no environment named ROBOTS_ENV.
 */
export function checkProject(): boolean {
  const file = EXTENSIONS.map((extension) => `robots.config.${extension}`).find(existsSync);
  const site = file && (DATA_CONFIG.test(file) ? siteOf(loadConfig(file)) : compileCode(file));
  if (!site) return false;
  if (process.env.ROBOTS_ENV) site.named(process.env.ROBOTS_ENV);
  for (const warning of site.warnings) warn(formatDiagnostic({ ...warning, file }));
  return true;
}

function compileCode(file: string): Site | undefined {
  const path = resolve(file);
  try {
    return siteOf(createJiti(path, { fsCache: false, interopDefault: false })(path).default);
  } catch {
    // It may need what only the bundle has: a path alias, or a variable from the time of the build.
    return undefined;
  }
}
