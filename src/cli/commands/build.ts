import { type Diagnostic, error, hasError, info, warning } from "../../core/diagnostic.js";
import { findWrongContent } from "../../core/review/lint/file.js";
import { CRAWLER_SIZE_LIMIT } from "../../core/robotstxt/document.js";
import { serialize } from "../../core/robotstxt/serialize.js";
import type { Policy } from "../../core/site/policy.js";
import { printable } from "../../core/wording.js";
import { isUneditedBuild, withMark, withoutMark } from "../../node/sources/build-mark.js";
import { readSource } from "../../node/sources/source.js";
import { checkOverwrite, type ForceOption, readIfThere, writeFile } from "../../node/write-file.js";
import { type CommandSpec, ENV, type EnvOption, FORCE, JSON_OUTPUT } from "../command.js";
import { EXIT, type ExitCode } from "../exit.js";
import { formatFindings } from "../findings.js";
import { stderr, stdout } from "../terminal.js";

interface Options extends EnvOption, ForceOption {
  readonly output?: string;
  readonly check?: boolean;
  readonly json?: boolean;
}

export const buildCommand: CommandSpec = {
  usage: "build [source]",
  summary: "print or write the robots.txt",
  examples: ["build", "build -o public/robots.txt", "build -o public/robots.txt --check"],
  options: [
    ["-o, --output <file>", "write to this file"],
    ["--check", "fail if the file given to --output is stale"],
    ENV,
    FORCE,
    JSON_OUTPUT,
  ],
  run: build,
};

async function build(name: string | undefined, options: Options): Promise<ExitCode> {
  const { output: file, check, json } = options;
  if (check && !file) throw new Error("--check needs the file to compare with. Add -o <file>.");
  const source = await readSource(name, options.env);
  const { policy, findings, locate } = source;
  const text = policy && (source.isConfig ? policy.staticText : serialize(policy));
  const diagnostics = [...findings, ...(policy ? findLosses(policy, text ?? "").map(locate) : [])];
  stderr.print(formatFindings(diagnostics, stderr.colors, source.text));
  if (text === undefined || hasError(diagnostics)) {
    if (json) stdout.printJson({ diagnostics });
    return EXIT.finding;
  }

  const result = file ? (check ? compare(file, text) : write(file, text, options)) : undefined;
  if (json) stdout.printJson({ text, file, stale: result?.stale, diagnostics });
  else if (result) stdout.print([printable(result.message)]);
  else stdout.printFile(text);
  return result?.stale ? EXIT.finding : EXIT.success;
}

interface Result {
  readonly message: string;
  readonly stale?: boolean;
}

function write(file: string, text: string, options: ForceOption): Result {
  checkOverwrite(file, options, (saved) => withoutMark(saved) === text || isUneditedBuild(saved));
  writeFile(file, withMark(text));
  return { message: `Wrote ${file}.` };
}

function compare(file: string, text: string): Result {
  const saved = readIfThere(file);
  if (saved !== undefined && withoutMark(saved) === text) {
    return { message: `${file} is up to date.`, stale: false };
  }
  const advice =
    saved === undefined || isUneditedBuild(saved)
      ? "Run the same command without --check."
      : "It may be hand-written: see what differs with robotsmith diff, then use --force in place of --check.";
  return { message: `${file} is stale. ${advice}`, stale: true };
}

/** What the file on its own would leave out. */
function findLosses(policy: Policy, text: string): Diagnostic[] {
  const wrongContent = findWrongContent(policy);
  if (wrongContent) return [wrongContent];
  const size = Buffer.byteLength(text);
  if (size > CRAWLER_SIZE_LIMIT && size > Buffer.byteLength(policy.text)) {
    const message =
      "The canonical file would grow past 500 KiB, where crawlers may stop reading. Publish this one as it is.";
    return [error("file-too-large", message)];
  }
  const { site } = policy;
  return [...site.warnings, ...findUnsentHeader(policy).filter((each) => !site.accepts(each))];
}

function findUnsentHeader({ hide, environment, tags }: Policy): Diagnostic[] {
  if (hide) {
    const message =
      "A file cannot send X-Robots-Tag, so this one closes the whole site. Pages that search engines already list may stay listed.";
    return [{ ...info("header-not-sent", message), path: ["environments", environment, "hide"] }];
  }
  const message =
    "A file cannot send X-Robots-Tag, which robotsTag relies on. Have your host send the header.";
  return tags.rules.length > 0
    ? [{ ...warning("header-not-sent", message), path: ["robotsTag"] }]
    : [];
}
