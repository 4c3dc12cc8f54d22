import { existsSync } from "node:fs";
import { DATA_CONFIG } from "../node/load-config.js";
import { readIfThere } from "../node/write-file.js";

const USE = "app.use(robots(config));";

/** By a dependency in package.json. Those that others are built on come later. */
const SERVERS = [
  {
    dependency: "@nestjs/platform-fastify",
    adapter: "fastify",
    line: "await app.register(robots(config));",
  },
  { dependency: "@nestjs/core", adapter: "express", line: USE },
  { dependency: "fastify", adapter: "fastify", line: "app.register(robots(config));" },
  { dependency: "hono", adapter: "hono", line: USE },
  { dependency: "express", adapter: "express", line: USE },
  { dependency: "koa", adapter: "koa", line: USE },
  { dependency: "connect", adapter: "express", line: USE },
];

const STATIC_STEPS = [
  "To publish it as a static file:",
  "",
  "  npx robotsmith build -o public/robots.txt",
  "",
];

/** The lines that put a config to work in the project in the current folder. */
export function setupSteps(configFile: string): string[] {
  const packageJson = readIfThere("package.json") ?? "";
  const uses = (name: string): boolean => new RegExp(`"${name}"\\s*:`).test(packageJson);
  if (uses("next")) return nextSteps(configFile);
  const server = SERVERS.find(({ dependency }) => uses(dependency));
  if (server) {
    return [
      "Add to your app, before your routes and static files:",
      "",
      ...serverCode(configFile, server.adapter, server.line),
      ...(server.adapter === "hono" && DATA_CONFIG.test(configFile)
        ? ["", "A Worker has no files to load. There, use a robots.config.ts and import it."]
        : []),
    ];
  }
  if (uses("vite")) {
    return [
      ...STATIC_STEPS,
      "To serve it from Vite's own server, add this plugin in vite.config.ts:",
      "",
      ...serverCode(
        configFile,
        "express",
        'const plugin = { name: "robots", configureServer: (server) => void server.middlewares.use(robots(config)) };',
      ),
    ];
  }
  return [
    ...STATIC_STEPS,
    'To serve it, use robots() from "robotsmith/express" on node:http, or from "robotsmith/fetch" on Bun, Deno and Workers.',
  ];
}

function serverCode(configFile: string, adapter: string, line: string): string[] {
  const argument = /^robots\.config\./.test(configFile) ? "" : JSON.stringify(configFile);
  const getConfig = DATA_CONFIG.test(configFile)
    ? [
        'import { loadConfig } from "robotsmith/node";',
        "",
        `const config = loadConfig(${argument});`,
      ]
    : [`import config from "./${configFile.replace(/ts$/, "js")}";`, ""];
  return [`import { robots } from "robotsmith/${adapter}";`, ...getConfig, line].map(
    (code) => code && `  ${code}`,
  );
}

function nextSteps(configFile: string): string[] {
  const [app, root] = existsSync("src/app") ? ["src/app", "../../.."] : ["app", "../.."];
  return [
    "In next.config.ts:",
    "",
    '  import { withRobots } from "robotsmith/next";',
    "",
    "  export default withRobots(nextConfig);",
    "",
    `In ${app}/robots.txt/route.ts:`,
    "",
    '  import { robotsRoute } from "robotsmith/next";',
    `  import robotsConfig from "${root}/${configFile.replace(/\.[jt]s$/, "")}";`,
    "",
    `  export const GET = robotsRoute(robotsConfig${configFile.endsWith(".json") ? ' as import("robotsmith").RobotsConfig' : ""});`,
    "",
    "The guard, robotsTag and hide: noindex also need a proxy. See node_modules/robotsmith/docs/next.md.",
  ];
}
