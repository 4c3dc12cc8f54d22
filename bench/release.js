/** `node bench/release.js [filter]`: this build beside the last release, in one run and in turn. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compare, timed } from "./compare.js";
import * as inputs from "./inputs.js";
import { inOrder, timedMiddleware } from "./requests.js";
import { coldStart, ROOT } from "./start.js";

const RELEASE = "cd59114";
const { times } = inputs;

/** The release gets the dependencies of its own lock file, and `npm ci` also builds it. */
function buildRelease(folder) {
  execFileSync("git", ["archive", "--output", join(folder, "release.tar"), RELEASE], { cwd: ROOT });
  execFileSync("tar", ["-xf", "release.tar"], { cwd: folder });
  execFileSync("npm", ["ci", "--no-audit", "--no-fund"], { cwd: folder, stdio: "pipe" });
}

async function load(root) {
  const entry = (name) => import(pathToFileURL(join(root, `dist/esm/${name}.js`)));
  return { root, ...(await entry("index")), ...(await entry("express")) };
}

const guarding = (makeHeaders) => (build) =>
  timedMiddleware(build.guard(inputs.readmeConfig(100)), makeHeaders());

const checking = (count) => (build) => {
  const policy = build.parse(inputs.fileOf(count));
  const paths = () => times(100, () => inputs.path(count));
  return timed(paths, (path) => policy.check("Googlebot", path), 200);
};

const parsing = (texts) => (build) =>
  timed(
    () => structuredClone(texts),
    (text) => build.parse(text).check("Googlebot", "/a"),
  );

const compiling = (build) =>
  timed(
    () => times(20, inputs.tenantConfig),
    (config) => build.compile(config),
  );

const corpus = inputs.readCorpus();
if (!corpus) console.log("Set ROBOTS_CORPUS to measure a real log too.");

/** Each case gives the function that measures one build. */
const CASES = [
  ["start of the README's set-up, ms", (build) => () => coldStart(build.root)],
  ...(corpus ? [["guard, a real log, µs", guarding(inOrder(corpus.traffic))]] : []),
  ["guard, people, never repeating, µs", guarding(() => inputs.personHeader)],
  ["guard, bots, never repeating, µs", guarding(() => inputs.botHeader)],
  ...(corpus
    ? [["guard, real bots, never repeating, µs", guarding(() => inputs.withIds(corpus.bots))]]
    : []),
  ["check, 100 rules, µs", checking(100)],
  ["check, 1,000 rules, µs", checking(1000)],
  ...(corpus ? [["parse and first check, real files, µs", parsing(corpus.files)]] : []),
  ["compile of a tenant's config, µs", compiling],
];

const printRow = (work, ...cells) =>
  console.log(work.padEnd(40) + cells.map((cell) => cell.padStart(16)).join(""));

const [filter = ""] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "robotsmith-bench-"));
try {
  console.log(`Installing and building ${RELEASE}.\n`);
  buildRelease(folder);
  const [current, release] = [await load(ROOT), await load(folder)];
  printRow("Work", "This build", RELEASE, "Share of time");
  for (const [work, measure] of CASES) {
    if (!work.includes(filter)) continue;
    const { ours, peer, ratio } = await compare(
      { ours: measure(current), peer: measure(release) },
      21,
    );
    printRow(work, ...[ours, peer, 1 / ratio].map((figure) => figure.toFixed(2)));
  }
} finally {
  rmSync(folder, { recursive: true });
}
