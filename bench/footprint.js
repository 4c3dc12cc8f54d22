import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { median } from "./compare.js";
import { times } from "./inputs.js";
import { coldStart, ROOT } from "./start.js";

function bundledSize(names) {
  const [{ contents }] = buildSync({
    stdin: {
      contents: `export ${names} from "robotsmith/fetch";`,
      resolveDir: import.meta.dirname,
    },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  }).outputFiles;
  const [size, gzipped] = [contents, gzipSync(contents)].map(({ length }) =>
    (length / 1000).toFixed(1),
  );
  return `${size} kB minified, ${gzipped} kB gzipped`;
}

export function footprint() {
  const milliseconds = median(times(21, () => coldStart(ROOT))).toFixed(0);
  return `The README's set-up, robotsmith/express with loadConfig, starts in ${milliseconds} ms.
robotsmith/fetch bundles to ${bundledSize("*")}.
Its robots alone bundles to ${bundledSize("{ robots }")}.`;
}
