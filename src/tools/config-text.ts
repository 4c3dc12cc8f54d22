import { Document, visit } from "yaml";
import type { RobotsConfig } from "../core/config/schema/types.js";
import { CODE_CONFIG, DATA_CONFIG } from "../node/load-config.js";
import { fileError } from "../node/read-file.js";

const SCHEMA = "./node_modules/robotsmith/schema.json";
export const SCHEMA_LINE = `# yaml-language-server: $schema=${SCHEMA}\n`;

/** A config as the text of a file, in the language that the file's name asks for. */
export function configText({ $schema: _, ...config }: RobotsConfig, file: string): string {
  if (/\.json$/i.test(file)) {
    return `${JSON.stringify({ $schema: SCHEMA, ...config }, undefined, 2)}\n`;
  }
  if (DATA_CONFIG.test(file)) return SCHEMA_LINE + toYaml(config);
  if (!CODE_CONFIG.test(file)) {
    throw fileError(file, "usage", "A config's name must end in .yaml, .json, .ts or .js.");
  }
  const literal = JSON.stringify(config, undefined, 2).replace(/^( +)"([a-z]+)":/gim, "$1$2:");
  return /\.cjs$/i.test(file)
    ? `const { defineConfig } = require("robotsmith");\n\nmodule.exports = defineConfig(${literal});\n`
    : `import { defineConfig } from "robotsmith";\n\nexport default defineConfig(${literal});\n`;
}

function toYaml(config: RobotsConfig): string {
  const document = new Document(config, { aliasDuplicateObjects: false });
  visit(document, {
    Map(key, node, ancestors) {
      // Sets each group but the first apart.
      node.spaceBefore = typeof key === "number" && key > 0 && ancestors.length === 4;
    },
  });
  return document.toString({ lineWidth: 0 });
}
