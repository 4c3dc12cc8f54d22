import { dirname, join } from "node:path";
import { groupBy } from "../../core/collections.js";
import { byLine, type Diagnostic, type Severity, warning } from "../../core/diagnostic.js";
import { lint as lintPolicy } from "../../core/review/lint/lint.js";
import { count, number } from "../../core/wording.js";
import { findGenerators, STATIC_FILES } from "../../node/other-generators.js";
import { withoutMark } from "../../node/sources/build-mark.js";
import { readSource, type Source } from "../../node/sources/source.js";
import { readIfThere } from "../../node/write-file.js";
import { type CommandSpec, ENV, type EnvOption, JSON_OUTPUT } from "../command.js";
import { EXIT, type ExitCode } from "../exit.js";
import { formatFindings } from "../findings.js";
import { stdout } from "../terminal.js";

interface Options extends EnvOption {
  readonly strict?: boolean;
  readonly json?: boolean;
}

/** How many findings of one code are worth reading before the point is made. */
const MOST_SHOWN: Readonly<Record<Severity, number>> = { error: 20, warning: 10, info: 3 };

export const lintCommand: CommandSpec = {
  usage: "lint [source]",
  summary: "find what crawlers will read otherwise than you meant",
  examples: ["lint --strict", "lint https://shop.example"],
  options: [["--strict", "fail on warnings too"], ENV, JSON_OUTPUT],
  run: lint,
};

async function lint(name: string | undefined, { env, strict, json }: Options): Promise<ExitCode> {
  const source = await readSource(name, env);
  const diagnostics = [...source.findings, ...findShadows(source), ...findInPolicy(source)];
  if (json) stdout.printJson({ diagnostics });
  else stdout.print(formatReport(diagnostics, source.text));
  const fails = ({ severity }: Diagnostic): boolean =>
    severity === "error" || (severity === "warning" && strict === true);
  return diagnostics.some(fails) ? EXIT.finding : EXIT.success;
}

function findInPolicy({ policy, isMissing, findings, locate }: Source): Diagnostic[] {
  if (!policy || isMissing) return [];
  const isNew = ({ code, line }: Diagnostic): boolean =>
    !findings.some((known) => known.code === code && known.line === line);
  return lintPolicy(policy).map(locate).filter(isNew).sort(byLine);
}

/** Other things in the project that crawlers may get in place of the config. */
function findShadows({ name, isConfig, policy }: Source): Diagnostic[] {
  if (!isConfig || !policy) return [];
  const folder = dirname(name);
  const stale =
    "This file differs from the config, and a static file is usually served first. Delete it, or refresh it with robotsmith build.";
  return [
    ...STATIC_FILES.map((file) => join(folder, file))
      // A static file with the config's own text is what `build -o` is for.
      .filter((file) => withoutMark(readIfThere(file) ?? policy.staticText) !== policy.staticText)
      .map((file) => ({ ...warning("shadowed-file", stale), file })),
    ...findGenerators(folder).map(({ file, remedy }) => {
      const message = `This makes a robots.txt of its own, which crawlers may get in place of the config. Once the config has all of its rules, ${remedy}.`;
      return { ...warning("shadowed-file", message), file };
    }),
  ];
}

function formatReport(diagnostics: readonly Diagnostic[], text: string): string[] {
  if (diagnostics.length === 0) return ["No problems found."];
  const kinds = [...groupBy(diagnostics, ({ code, severity }) => `${code} ${severity}`).values()];
  const hidden = kinds.map((alike) => alike.slice(MOST_SHOWN[alike[0].severity]));
  const isHidden = new Set(hidden.flat());
  const total = (severity: Severity): number =>
    diagnostics.filter((each) => each.severity === severity).length;
  return [
    ...formatFindings(
      diagnostics.filter((each) => !isHidden.has(each)),
      stdout.colors,
      text,
    ),
    ...hidden.flatMap(formatFolded),
    `${count(total("error"), "error")}, ${count(total("warning"), "warning")}, ${count(total("info"), "note")}.`,
  ];
}

function formatFolded(alike: readonly Diagnostic[]): string[] {
  if (!alike[0]) return [];
  const { code, line } = alike[0];
  const where = line === undefined ? "" : `, from line ${line} on`;
  return [`And ${number(alike.length)} more of ${code}${where}. --json lists all.`];
}
