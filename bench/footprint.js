import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { median } from "./compare.js";
import { times } from "./inputs.js";
import { coldStart, ROOT } from "./start.js";

export function footprint() {
  const [{ contents }] = buildSync({
    stdin: { contents: 'export * from "robotsmith/fetch";', resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  }).outputFiles;
  const [size, gzipped] = [contents, gzipSync(contents)].map(({ length }) =>
    (length / 1000).toFixed(1),
  );
  const milliseconds = median(times(21, () => coldStart(ROOT))).toFixed(0);
  return `The README's set-up, robotsmith/express with loadConfig, starts in ${milliseconds} ms.
robotsmith/fetch bundles to ${size} kB minified, ${gzipped} kB gzipped.`;
}
