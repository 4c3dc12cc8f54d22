/** `node bench/audit.js [millions of lines...]`: the time and memory of `robotsmith audit`. */

import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { jsonLine, logLine } from "./access-log.js";
import { measureCommand } from "./command.js";
import { fileOf, times } from "./inputs.js";

const BATCH = 10_000;

const KINDS = {
  combined: logLine,
  "pino-http": jsonLine,
  "one paced bot": (index) => logLine(index, { userAgent: "AcmeBot/1.0" }),
  "made-up names": (index) => logLine(index, { userAgent: `Made${index % 30_000}Bot/1.0` }),
};

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1, 10];
const folder = mkdtempSync(join(tmpdir(), "robotsmith-bench-"));
const log = join(folder, "access.log");

/** Ten million lines of JSON take 5 GB. */
function writeLog(lineOf, lines) {
  writeFileSync(log, "");
  for (let start = 0; start < lines; start += BATCH) {
    appendFileSync(log, times(BATCH, (index) => lineOf(start + index)).join(""));
  }
}

try {
  writeFileSync(join(folder, "robots.txt"), `${fileOf(100)}Crawl-delay: 10\n`);
  const rows = {};
  for (const lines of sizes.map((millions) => millions * 1e6)) {
    const counted = lines.toLocaleString("en");
    for (const [format, lineOf] of Object.entries(KINDS)) {
      writeLog(lineOf, lines);
      const args = ["audit", "--source", "robots.txt", log];
      rows[`${format}, ${counted} lines`] = await measureCommand(
        args,
        folder,
        RegExp(`^${counted} `),
      );
    }
  }
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
}
