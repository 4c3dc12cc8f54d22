import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";
import type { NextConfig } from "next";
import { siteOf } from "../../core/config/compile/compile.js";
import { type Diagnostic, formatDiagnostic, warning } from "../../core/diagnostic.js";
import { warn } from "../../core/http/faults.js";
import { pinnedEnvironment } from "../../core/site/environment.js";
import type { Site } from "../../core/site/site.js";
import { messageOf } from "../../core/wording.js";
import { CONFIG_NAMES, DATA_CONFIG, findConfig, loadConfig } from "../../node/load-config.js";
import { fileError } from "../../node/read-file.js";
import { type Entry, planHeaders } from "./headers.js";

/**
 * The config of the app whose next.config is at a path or a file URL: the file that is `named`, or
 * else the nearest one in that folder or above it.
 */
export function openProject(nextConfigFile: string, named?: string) {
  const folder = dirname(
    nextConfigFile.startsWith("file:") ? fileURLToPath(nextConfigFile) : nextConfigFile,
  );
  const path = named ? resolve(folder, named) : nearestConfig(folder);
  const file = path && existsSync(path) ? relative(".", path) : undefined;
  const print = (warnings: readonly Diagnostic[]): void => {
    for (const each of warnings) warn(formatDiagnostic({ ...each, file }));
  };

  /** Checks the config at start-up, when Next has loaded no route. Gives `false` if it cannot be loaded. */
  function check(): boolean {
    const site = file && compileFile(file, () => {});
    if (!site) return false;
    site.only(pinnedEnvironment());
    print(site.warnings);
    return true;
  }

  async function headers(nextConfig: NextConfig, own: NextConfig["headers"]): Promise<Entry[]> {
    if (!file) {
      const message = `There is no ${named ?? "robots.config.yaml in this folder or above it"}. Run "npx robotsmith init", or give its path: withRobots(nextConfig, { config }).`;
      throw fileError(folder, "missing-config", message);
    }
    const staticFile = relative(".", join(folder, "public/robots.txt"));
    if (existsSync(staticFile)) {
      const message = `Next would serve this file in place of ${file}. Delete it.`;
      throw fileError(staticFile, "shadowed-file", message);
    }
    const site = compileFile(file, (failure) => {
      const message = `next.config cannot load this file, so no X-Robots-Tag is built in: ${messageOf(failure)}`;
      print([warning("header-not-sent", message)]);
    });
    if (!site) return (await own?.()) ?? [];
    const { entries, build, warnings } = await planHeaders(site, nextConfig, own);
    print(warnings.filter((each) => !site.accepts(each)));
    // Next asks for the headers before it bundles, and then puts variables of this kind in the code.
    process.env.NEXT_PUBLIC_ROBOTSMITH_BUILD = JSON.stringify(build);
    return entries;
  }

  return { check, headers };
}

function nearestConfig(folder: string): string | undefined {
  const paths = CONFIG_NAMES.map((name) => join(folder, name));
  if (paths.some(existsSync)) return findConfig(paths);
  return folder === dirname(folder) ? undefined : nearestConfig(dirname(folder));
}

/** A config that is code may load only in the bundle. If it is really at fault, the route fails the build. */
function compileFile(file: string, onFailure: (failure: unknown) => void): Site | undefined {
  if (DATA_CONFIG.test(file)) return siteOf(loadConfig(file));
  const path = resolve(file);
  try {
    const exported = createJiti(path, { fsCache: false, tsconfigPaths: true })(path);
    return siteOf(exported.default ?? exported);
  } catch (failure) {
    return void onFailure(failure);
  }
}
