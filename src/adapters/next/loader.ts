import { relative } from "node:path";
import { messageOf } from "../../core/wording.js";
import { loadConfig } from "../../node/load-config.js";
import { openProject } from "./project.js";

/** Turns a YAML or JSON config into a module, for webpack and Turbopack alike. */
export default function load(this: { readonly resourcePath: string }): string {
  try {
    const config = loadConfig(relative(process.cwd(), this.resourcePath));
    return `export default ${JSON.stringify(config)};\n`;
  } catch (failure) {
    if (process.env.NODE_ENV !== "development") throw failure;
    // Under `next dev`, Turbopack reports a loader's error as "file not found".
    return `throw new Error(${JSON.stringify(messageOf(failure))});\nexport default {};\n`;
  }
}

// This is the adapter's one entry point that may use Node, so `withRobots` finds the config through it.
load.openProject = openProject;
