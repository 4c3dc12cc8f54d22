import { uniqueBy } from "../../core/collections.js";
import { type Diagnostic, warning } from "../../core/diagnostic.js";
import { Audit } from "../../core/review/audit/audit.js";
import { KNOWN_FORMATS } from "../../core/review/audit/formats/index.js";
import type { LogFile } from "../../core/review/audit/reading/log-file.js";
import type { AuditReport } from "../../core/review/audit/report.js";
import type { Site } from "../../core/site/site.js";
import { openInput, readText } from "../../node/open-input.js";
import { fileError, IoError, unreadable } from "../../node/read-file.js";
import { formatFindings } from "../findings.js";
import { withProgress } from "../progress.js";
import { stderr } from "../terminal.js";

/** @throws {IoError} if the logs cannot show any bot, so that no report says there are none. */
export async function replay(logs: readonly string[], site: Site): Promise<AuditReport> {
  const audit = new Audit(site);
  const blind: Diagnostic[] = [];
  let hasUserAgents = false;
  await withProgress(async (onProgress) => {
    for (const [index, log] of logs.entries()) {
      const file = audit.open();
      await read(log, file, (share) => onProgress((index + share) / logs.length));
      // A log that was just rotated is empty, and beside others that is no mistake.
      if (!file.format && file.unreadableLines > 0) throw noRequest(log, file.nearMiss);
      if (file.hasUserAgents) hasUserAgents = true;
      else if (file.format) blind.push(noUserAgents(log, file.format.advice));
    }
  });
  const warnings = uniqueBy(blind, ({ message }) => message);
  if (hasUserAgents) {
    stderr.print(formatFindings(warnings, stderr.colors));
    return audit.report();
  }
  throw warnings.length > 0
    ? new IoError(warnings.map((each) => ({ ...each, severity: "error" })))
    : noRequest(logs.join(", "), "The log is empty.");
}

async function read(
  log: string,
  file: LogFile,
  onProgress: (share: number) => void,
): Promise<void> {
  try {
    for await (const text of readText(openInput(log), onProgress)) file.write(text);
    file.end();
  } catch (failure) {
    throw unreadable(log, failure);
  }
}

function noRequest(log: string, cause = `Expected ${KNOWN_FORMATS}.`): IoError {
  return fileError(log, "unreadable-log", `No line can be read as a request. ${cause}`);
}

function noUserAgents(
  file: string,
  advice = "Check that the server logs the header, and that no proxy in front of it removes it.",
): Diagnostic {
  const message = `The log has no User-Agents, so it cannot show any bot. ${advice}`;
  return { ...warning("no-user-agents", message), file };
}
