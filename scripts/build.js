import { execSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { build } from "rolldown";
import { minify } from "rolldown/utils";

/** The source of each entry point in package.json's `exports`. */
const ENTRIES = {
  index: "index",
  express: "adapters/express",
  fastify: "adapters/fastify",
  fetch: "adapters/fetch",
  hono: "adapters/hono",
  koa: "adapters/koa",
  next: "adapters/next/index",
  node: "node/index",
};
/** These cost a cold start more to find than to run. */
const INLINED = {
  "fastest-levenshtein": "LICENSE.md",
  "lru.min": "LICENSE",
  tlds: "LICENSE",
  yaml: "LICENSE",
};
const DECLARATIONS = "dist/declarations";

/** Our own code stays readable. The YAML parser is a third of what an app loads, and is shipped twice. */
const minifyYaml = {
  name: "minify-yaml",
  renderChunk: (code, { name, fileName }) => (name === "yaml" ? minify(fileName, code) : null),
};

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** A cold start pays for each module that it loads, so the package ships a few shared chunks. */
function bundle(format, entries) {
  return build({
    input: Object.fromEntries(
      Object.entries(entries).map(([name, source]) => [name, `./src/${source}.ts`]),
    ),
    external: (id) => !(id.startsWith(".") || isAbsolute(id) || id in INLINED),
    resolve: { mainFields: ["module", "main"] },
    platform: "neutral",
    plugins: [minifyYaml],
    output: {
      dir: `dist/${format}`,
      format,
      chunkFileNames: "chunks/[name].js",
      comments: { jsdoc: false },
      codeSplitting: { groups: [{ name: "yaml", test: /node_modules[\\/]yaml[\\/]/ }] },
    },
  });
}

/** Only the declarations that a public name leads to. */
function copyDeclarations(source, format, copied = new Set()) {
  if (copied.has(source)) return;
  copied.add(source);
  const text = readFileSync(`${DECLARATIONS}/${source}.d.ts`, "utf8");
  write(`dist/${format}/types/${source}.d.ts`, text);
  for (const [, path] of text.matchAll(/^(?! *\*).*?(?:from |import\()"(\.[^"]+)\.js"/gm)) {
    copyDeclarations(join(dirname(source), path), format, copied);
  }
}

rmSync("dist", { recursive: true, force: true });
execSync(`tsc --emitDeclarationOnly --outDir ${DECLARATIONS}`, { stdio: "inherit" });
await bundle("esm", { ...ENTRIES, bin: "cli/bin", "run-config": "tools/sources/run-config" });
await bundle("cjs", { ...ENTRIES, "next-loader": "adapters/next/loader" });
write("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');
for (const [name, licence] of Object.entries(INLINED)) {
  write(`dist/licences/${name}.txt`, readFileSync(`node_modules/${name}/${licence}`));
}
chmodSync("dist/esm/bin.js", 0o755);

for (const format of ["esm", "cjs"]) {
  for (const [name, source] of Object.entries(ENTRIES)) {
    copyDeclarations(source, format);
    const yamlImports = name === "next" ? '/// <reference path="../../yaml.d.ts" />\n' : "";
    write(`dist/${format}/${name}.d.ts`, `${yamlImports}export * from "./types/${source}.js";\n`);
  }
}
rmSync(DECLARATIONS, { recursive: true });
