import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import load from "../../src/adapters/next/loader.js";
import { compile, lint } from "../../src/index.js";
import { loadConfig } from "../../src/node/index.js";
import { problemsOf } from "../support/problems.js";
import { project } from "../support/project.js";

const YAML = `origin: https://\${SITE_HOST}
sitemaps: /sitemap.xml
comment: \${SITE_HOST}
environments:
  staging:
    hide: noindex
    hosts:
      - \${QA_HOST:-qa.shop.example}
      - "*.\${SITE_HOST}"
  fr: { origin: "\${FR_URL:-https://shop.fr}" }
`;
const SITEMAP = "Sitemap: https://shop.example/sitemap.xml";
const fileWith = (text, name = "robots.config.yaml") =>
  join(project({ [name]: text }).folder, name);

beforeEach(() => void vi.stubEnv("SITE_HOST", "shop.example"));

test("variables are filled in in origin and hosts, and nowhere else", () => {
  vi.stubEnv("QA_HOST", "").stubEnv("FR_URL", "https://www.shop.fr");
  expect(loadConfig(fileWith(YAML))).toEqual({
    origin: "https://shop.example",
    sitemaps: "/sitemap.xml",
    comment: `\${SITE_HOST}`,
    environments: {
      staging: { hide: "noindex", hosts: ["qa.shop.example", "*.shop.example"] },
      fr: { origin: "https://www.shop.fr" },
    },
  });
});

test.each([undefined, ""])(
  "a variable that is %j is an error with its name and its line",
  async (value) => {
    vi.stubEnv("SITE_HOST", value);
    const message = expect.stringContaining("SITE_HOST is not set");
    expect(problemsOf(() => loadConfig(fileWith(YAML)))).toMatchObject(
      [1, 9].map((line) => ({ code: "unset-variable", line, message })),
    );
    const { robotsmith } = project({ "robots.config.yaml": YAML });
    for (const line of ["build", "lint", "check /", "diff --live"]) {
      expect((await robotsmith(line)).output).toContain("SITE_HOST is not set");
    }
  },
);

test("a variable's value is text, and is checked as any other", () => {
  vi.stubEnv("SITE_URL", "https://shop.example\nDisallow: /");
  const file = fileWith(`{ "origin": "\${SITE_URL}" }`, "a.json");
  expect(problemsOf(() => loadConfig(file))).toMatchObject([{ code: "invalid-origin", line: 1 }]);
});

test.each([
  [{ origin: `https://\${SITE_HOST}` }, ["origin"]],
  [{ origin: "https://$SITE_HOST" }, ["origin"]],
  [{ sitemaps: `https://shop.example/\${NAME}.xml` }, ["sitemaps", 0]],
])("%j from code is not expanded, loads, and is reported", (config, path) => {
  expect(lint(compile(config))).toContainEqual(
    expect.objectContaining({ code: "unset-variable", path }),
  );
});

test("a staging that sets the variable to its own host must set ROBOTS_ENV", () => {
  vi.stubEnv("SITE_HOST", "qa.shop.example");
  expect(() => loadConfig(fileWith(YAML))).toThrow(/set ROBOTS_ENV.*host-conflict/);
  vi.stubEnv("ROBOTS_ENV", "staging");
  expect(compile(loadConfig(fileWith(YAML))).inspect("Googlebot", "/").indexable).toBe(false);
});

test.each(["b.yaml", "b.json", "b.ts", "b.cjs"])(
  "import keeps the variables in %s",
  async (name) => {
    const { robotsmith } = project({ "a.yaml": YAML });
    vi.stubEnv("SITE_HOST", "old.example");
    await robotsmith(`import a.yaml -o ${name}`);
    vi.stubEnv("SITE_HOST", "shop.example");
    expect((await robotsmith(`diff a.yaml ${name}`)).stdout).toBe("No difference for crawlers.\n");
    vi.stubEnv("SITE_HOST", "");
    expect((await robotsmith(`build ${name}`)).stderr).toContain("SITE_HOST is not set");
  },
);

test("Next's loader reads a variable when the app starts, and else keeps the build's value", () => {
  vi.stubEnv("SITE_HOST", "built.example");
  const code = load.call({ resourcePath: fileWith(YAML) });
  const textWith = (env) =>
    compile(Function("process", code.replace("export default", "return"))({ env })).text;
  expect(textWith({ SITE_HOST: "shop.example" })).toContain(SITEMAP);
  expect(textWith({})).toContain("https://built.example/");
});
