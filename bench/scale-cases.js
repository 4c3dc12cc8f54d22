import { writeFileSync } from "node:fs";
import { compile, diff, identify, lint, parse, reloadable, toConfig } from "robotsmith";
import { guard } from "robotsmith/express";
import { loadConfig } from "robotsmith/node";
import { fileOf, hostileFileOf, hostilePath, path, tenantConfig, times } from "./inputs.js";

const MIB = 2 ** 20;
const botName = (index) =>
  `bot-${index.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}`;
const groupsOf = (count) =>
  fileOf(100) +
  times(count, (index) => `User-agent: ${botName(index)}\nDisallow: /${index}\n`).join("");
const yamlOf = (rules) =>
  `groups:\n  - userAgent: "*"\n    disallow:\n${times(rules, (index) => `      - /page/${index}\n`).join("")}`;

const checking =
  (text, url = path(100)) =>
  () =>
    parse(text).check("Googlebot", url);
const linting = (text) => () => lint(parse(text));
const importing = (text) => () => toConfig(parse(text));
const diffing = (text) => () => diff(parse(text), parse(text.replaceAll("7\n", "70\n")));

function loading(yaml) {
  writeFileSync("robots.config.yaml", yaml);
  return () => compile(loadConfig());
}

const starting = (bots) => () =>
  guard({ groups: [{ userAgent: times(bots, botName), disallow: "/cart", crawlDelay: 5 }] });

function pacing(clients) {
  const middleware = guard(parse("User-agent: *\nCrawl-delay: 3600"), { pace: true });
  return () => {
    for (let index = 0; index < clients; index++) {
      const ip = `2001:db8::${(index >> 16).toString(16)}:${(index & 0xffff).toString(16)}`;
      const headers = { "user-agent": `Made${index}UpBot/1.0` };
      const request = {
        method: "GET",
        originalUrl: "/",
        hostname: "shop.example",
        ip,
        ips: [],
        headers,
      };
      middleware(request, undefined, () => {});
    }
    return middleware;
  };
}

/** A bot visits each, so that each keeps its matcher too. */
function hosting(tenants) {
  const middleware = guard(reloadable(tenantConfig, { perHost: true }));
  return async () => {
    for (let index = 0; index < tenants; index++) {
      const headers = { "user-agent": "Googlebot/2.1" };
      const request = { method: "GET", originalUrl: "/", hostname: `${index}.example`, headers };
      await new Promise((next) => middleware(request, undefined, next));
    }
    return middleware;
  };
}

const laughs = times(9, (level) => `a${level + 1}: &a${level + 1} [${`*a${level}, `.repeat(9)}]\n`);

/** Each makes its input, and gives the work to measure. */
export const CASES = {
  "parse and check, 3,000 rules": () => checking(fileOf(3000)),
  "parse and check, 30,000 rules": () => checking(fileOf(30_000)),
  "lint, 3,000 rules": () => linting(fileOf(3000)),
  "lint, 30,000 rules": () => linting(fileOf(30_000)),
  "lint, 1,000 groups": () => linting(groupsOf(1000)),
  "lint, 10,000 groups": () => linting(groupsOf(10_000)),
  "import, 3,000 rules": () => importing(fileOf(3000)),
  "import, 30,000 rules": () => importing(fileOf(30_000)),
  "diff, 3,000 rules": () => diffing(fileOf(3000)),
  "diff, 30,000 rules": () => diffing(fileOf(30_000)),
  "diff, 1,000 groups": () => diffing(groupsOf(1000)),
  "diff, 10,000 groups": () => diffing(groupsOf(10_000)),
  "load and compile, 2,000 rules": () => loading(yamlOf(2000)),
  "load and compile, 20,000 rules": () => loading(yamlOf(20_000)),
  "start, 1,500 bots in a group": () => starting(1500),
  "start, 15,000 bots in a group": () => starting(15_000),
  "pace, 100,000 clients": () => pacing(1e5),
  "pace, 1,000,000 clients": () => pacing(1e6),
  "tenants, 500": () => hosting(500),
  "tenants, 5,000": () => hosting(5000),
  "at the limit: 500,000 lines": () => checking(hostileFileOf(499_999), hostilePath(8192)),
  "at the limit: 10 MiB of long rules": () =>
    checking(
      `User-agent: *\n${times(650, (index) => `Allow: /*${index}${"a".repeat(16_000)}\n`).join("")}`,
    ),
  "at the limit: 10 MiB of blank lines": () => checking("\n".repeat(10 * MIB)),
  "at the limit: a 2 MiB config": () => loading(yamlOf(100_000)),
  "at the limit: a 16 KB header": () => () => identify("Mozilla/5.0 (bot; ".repeat(900)),
  "past the limit: 500,001 lines": () => checking("#\n".repeat(500_001)),
  "past the limit: 11 MiB of text": () => checking("a".repeat(11 * MIB)),
  "past the limit: 11 MiB once encoded": () => checking("é".repeat(2 * MIB)),
  "past the limit: a 3 MiB config": () => loading(yamlOf(160_000)),
  "past the limit: nested aliases": () => loading(`a0: &a0 a\n${laughs.join("")}`),
  "past the limit: nested lists": () => loading(`groups: ${"[".repeat(100_000)}`),
};
