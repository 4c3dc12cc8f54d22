import { defineConfig } from "vitest/config";

const project = (name: string, include: string[], timeout = 30_000) => ({
  test: {
    name,
    include,
    testTimeout: timeout,
    hookTimeout: timeout,
    unstubEnvs: true,
    restoreMocks: true,
    // Loading the source anew for each file would take a fifth of the time.
    isolate: name !== "unit",
  },
});

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores runs one file at a time.
    maxWorkers: "100%",
    projects: [
      project("unit", [
        "test/*.test.ts",
        "test/{core,adapters,node,cli,compatibility}/**/*.test.ts",
      ]),
      project("apps", ["test/apps/*.test.ts"], 300_000),
      // These need more than a clone: the corpus, installed servers, or the npm registry.
      project("corpus", ["test/corpus/*.test.ts"], 300_000),
      project("stores", ["test/stores/*.test.ts"], 60_000),
      project("services", ["test/services/*.test.ts"], 60_000),
      project("runtimes", ["test/runtimes/*.test.ts"], 600_000),
      project("frameworks", ["test/frameworks/*/*.test.ts"], 900_000),
      project("package", ["test/package/*.test.ts"], 600_000),
    ],
  },
});
