import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { messageOf } from "../../core/wording.js";
import { DATA_CONFIG, loadConfig } from "../../node/load-config.js";
import { fileError } from "../../node/read-file.js";
import { openProject } from "./project.js";

/** The part of webpack's loader interface that Turbopack has too. */
interface LoaderContext {
  readonly resourcePath: string;
  readonly rootContext: string;
  addDependency(file: string): void;
}

/** The loader that `withRobots` installs for the config. */
export default function load(this: LoaderContext, source: string): string {
  try {
    return configModule(this, source);
  } catch (failure) {
    if (process.env.NODE_ENV !== "development") throw failure;
    // Under `next dev`, Turbopack reports a loader's error as "file not found".
    return `throw new Error(${JSON.stringify(messageOf(failure))});\nexport default {};\n`;
  }
}

load.openProject = openProject;

function configModule(context: LoaderContext, source: string): string {
  const file = relative(process.cwd(), context.resourcePath);
  const rival = join(context.rootContext, "public/robots.txt");
  // The bundler caches this loader's result until one of its dependencies changes.
  context.addDependency(rival);
  if (existsSync(rival)) {
    throw fileError(
      "public/robots.txt",
      "shadowed-file",
      `Next would serve this file in place of ${file}. Delete it.`,
    );
  }
  return DATA_CONFIG.test(file) ? `export default ${JSON.stringify(loadConfig(file))};\n` : source;
}
