import { findProblems } from "../../core/config/compile/compile.js";
import { hasError } from "../../core/diagnostic.js";
import { type Imported, toConfig } from "../../core/review/import/to-config.js";
import { printable } from "../../core/wording.js";
import { configText } from "../../node/config-text.js";
import { checkOverwrite, type ForceOption, writeFile } from "../../node/write-file.js";
import { type CommandSpec, ENV, type EnvOption, FORCE, JSON_OUTPUT } from "../command.js";
import { EXIT, type ExitCode } from "../exit.js";
import { formatFindings } from "../findings.js";
import { readPolicy } from "../read-policy.js";
import { stderr, stdout } from "../terminal.js";

interface Options extends EnvOption, ForceOption {
  readonly output?: string;
  readonly json?: boolean;
}

export const importCommand: CommandSpec = {
  usage: "import <source>",
  summary: "turn a robots.txt into a config, or a config into another language",
  examples: [
    "import public/robots.txt -o robots.config.yaml",
    "import https://shop.example -o robots.config.ts",
  ],
  options: [
    ["-o, --output <file>", "write to this .yaml, .json, .ts or .js file (default: print YAML)"],
    ENV,
    FORCE,
    JSON_OUTPUT,
  ],
  run: importFile,
};

async function importFile(name: string, options: Options): Promise<ExitCode> {
  const { output: file, json } = options;
  if (file) checkOverwrite(file, options);
  const { config, diagnostics } = await convert(name, options.env);
  if (file) writeFile(file, configText(config, file));
  if (json) stdout.printJson({ config, diagnostics });
  else if (file) stdout.print([printable(`Wrote ${file}.`)]);
  else stdout.printFile(configText(config, "robots.config.yaml"));
  return exitCodeOf({ config, diagnostics });
}

export function exitCodeOf({ diagnostics }: Imported): ExitCode {
  return hasError(diagnostics) ? EXIT.finding : EXIT.success;
}

/** Converts a source, and says on standard error what did not carry over as it was. */
export async function convert(name: string, environment?: string): Promise<Imported> {
  const { policy, config, findings, text, locate } = await readPolicy(name, environment);
  if (config && environment) {
    throw new Error("A config is converted whole, with all its environments. Leave out --env.");
  }
  if (config) return { config, diagnostics: [] };
  if (hasError(findings)) {
    throw new Error(
      "Nothing was imported, since a config made from this would not have its rules.",
    );
  }
  const imported = toConfig(policy);
  // A file over 500 KiB, for one, makes a config that needs editing before it compiles.
  const diagnostics = [...imported.diagnostics.map(locate), ...findProblems(imported.config)];
  stderr.print(formatFindings(diagnostics, stderr.colors, text));
  return { config: imported.config, diagnostics };
}
