import type { Diagnostic } from "../../core/diagnostic.js";
import { PRODUCTION } from "../../core/site/environment.js";
import { count } from "../../core/wording.js";
import { findConfig } from "../../node/load-config.js";
import { readBase } from "../../node/sources/base.js";
import { readSource } from "../../node/sources/source.js";
import { type CommandSpec, type EnvOption, JSON_OUTPUT, URLS } from "../command.js";
import { type Comparison, compare } from "../diff/compare.js";
import { countPages } from "../diff/pages.js";
import { formatChanges, formatNotes, formatPages } from "../diff/report.js";
import { MARKDOWN, type Style, TERMINAL } from "../diff/styles.js";
import { EXIT, type ExitCode } from "../exit.js";
import { formatFindings } from "../findings.js";
import { stderr, stdout } from "../terminal.js";

interface Options extends EnvOption {
  readonly base?: string;
  readonly urls?: string | true;
  readonly agent?: string;
  readonly markdown?: boolean;
  readonly json?: boolean;
}

export const diffCommand: CommandSpec = {
  usage: "diff [before] [after]",
  summary: "show what changes for crawlers",
  examples: [
    "diff old-robots.txt robots.config.yaml",
    "diff robots.config.yaml https://shop.example",
    "diff --base main --urls sitemap.xml --markdown",
  ],
  options: [
    ["-b, --base <git ref>", "compare a file with what it was at this branch, tag or commit"],
    URLS,
    ["-a, --agent <name or header>", "the bot that --urls counts for"],
    ["-e, --env <name>", "compare only this environment (default: all of two configs)"],
    ["--markdown", "print the result as Markdown, for a pull request"],
    JSON_OUTPUT,
  ],
  run: diff,
};

async function diff(
  first: string | undefined,
  second: string | undefined,
  options: Options,
): Promise<ExitCode> {
  const { urls, agent, markdown, json } = options;
  if ([first, second, urls].filter((name) => name === "-").length > 1) {
    throw new Error("Only one input can be standard input.");
  }
  if (markdown && json) throw new Error("Choose one of --markdown and --json.");
  if (agent !== undefined && urls === undefined) {
    throw new Error("--agent names the bot that --urls counts for. Add --urls, or leave it out.");
  }

  const comparison = await compareNamed(first, second, options);
  const counted = urls === undefined ? undefined : await countPages(comparison, urls, agent);
  const { changes } = comparison;
  const diagnostics = [...comparison.diagnostics, ...(counted?.findings ?? [])];
  const isClear = changes.length === 0 && !diagnostics.some(leavesDoubt);

  stderr.print(formatFindings(diagnostics, stderr.colors));
  const style = markdown ? MARKDOWN : TERMINAL;
  if (json) {
    stdout.printJson({ changes, pages: counted?.pages, diagnostics });
  } else {
    stdout.print([
      ...formatChanges(changes, style),
      ...(counted ? formatPages(counted.pages, style) : []),
      // A job summary shows nothing of standard error.
      ...(markdown ? formatNotes(diagnostics, style) : []),
      isClear ? allClear(comparison, style) : summaryOf(changes.length),
    ]);
  }
  return isClear ? EXIT.success : EXIT.finding;
}

async function compareNamed(
  first: string | undefined,
  second: string | undefined,
  { base, env: given }: Options,
): Promise<Comparison> {
  const env = given || undefined;
  // Naming one keeps ROBOTS_ENV out of the reading. `compare` settles which environments count.
  const environment = env ?? PRODUCTION;
  if (base !== undefined) {
    const name = first ?? findConfig();
    const after = await readSource(second ?? name, environment);
    return compare(await readBase(base, name, environment), after, env);
  }
  if (first === undefined || second === undefined) {
    throw new Error("Give two sources to compare, or a git ref with --base.");
  }
  return compare(await readSource(first, environment), await readSource(second, environment), env);
}

/** Whether something that crawlers meet was broken, or could not be seen. */
function leavesDoubt({ severity, code }: Diagnostic): boolean {
  return severity === "error" || code === "unread-home-page" || code === "new-file";
}

function allClear({ before, after }: Comparison, { quote }: Style): string {
  const name = before.environment ?? after.environment ?? PRODUCTION;
  return `No difference for crawlers${name === PRODUCTION ? "" : ` in ${quote(name)}`}.`;
}

function summaryOf(differences: number): string {
  return differences > 0
    ? `${count(differences, "difference")}.`
    : "The rules that could be compared agree, but the findings above leave this unproven.";
}
