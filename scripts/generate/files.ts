import { botsPage } from "./bots-page.js";
import { jsonSchema } from "./json-schema.js";
import { recognizedModule } from "./recognized.js";

/** The files that are committed but derived. A test fails when one is stale. */
export const GENERATED = {
  "src/core/bots/recognized.ts": recognizedModule,
  "schema.json": jsonSchema,
  "docs/bots.md": botsPage,
};
