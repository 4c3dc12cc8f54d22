import { botsPage } from "./bots-page.js";
import { jsonSchema } from "./json-schema.js";
import { recognizedModule } from "./recognized.js";
import { topLevelDomainsModule } from "./top-level-domains.js";

/** The files that are committed but derived. A test fails when one is stale. */
export const GENERATED = {
  "src/core/bots/recognized.ts": recognizedModule,
  "src/core/site/top-level-domains.ts": topLevelDomainsModule,
  "schema.json": jsonSchema,
  "docs/bots.md": botsPage,
};
