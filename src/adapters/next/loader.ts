import { relative } from "node:path";
import { messageOf } from "../../core/wording.js";
import { loadConfigFile } from "../../node/load-config.js";
import { currentValue, toLiteral } from "../../node/variables.js";
import { openProject } from "./project.js";

/** Turns a YAML or JSON config into a module, for webpack and Turbopack alike. */
export default function load(this: {
  resourcePath: string;
  cacheable?(flag: boolean): void;
}): string {
  try {
    const { written } = loadConfigFile(relative(process.cwd(), this.resourcePath));
    // A variable is read when the app starts. If it is unset there, the build's value stands.
    const literal = toLiteral(written, (variable) => {
      this.cacheable?.(false);
      return `process.env.${variable.name} || ${JSON.stringify(currentValue(variable))}`;
    });
    return `export default ${literal};\n`;
  } catch (failure) {
    if (process.env.NODE_ENV !== "development") throw failure;
    // Under `next dev`, Turbopack reports a loader's error as "file not found".
    return `throw new Error(${JSON.stringify(messageOf(failure))});\nexport default {};\n`;
  }
}

// This is the adapter's one entry point that may use Node, so `withRobots` finds the config through it.
load.openProject = openProject;
