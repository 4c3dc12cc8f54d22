import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const CORPUS = process.env.ROBOTS_CORPUS ?? join(import.meta.dirname, "../../shared/corpus");
const WORDS = ["account", "api", "blog", "cart", "docs", "files", "help", "news", "search", "shop"];
const WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)";

let state = 9309;

/** A seeded whole number under `limit` (Park and Miller, 1993). */
export function below(limit) {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}

export const pick = (items) => items[below(items.length)];
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A new string in one piece, as a server gets it: never hashed, and in no cache. */
export const fresh = (text) => Buffer.from(text, "latin1").toString("latin1");

const folder = (index) => `/${WORDS[index % WORDS.length]}/${WORDS[index % 7]}-${index}`;

/** A fifth of them have wildcards, and one in seven is an Allow. */
export function rulesOf(count) {
  const wildcard = (index) =>
    [`/*?filter${index}=`, `/*.x${index}$`, `/${WORDS[index % 7]}/*/print${index}`][index % 3];
  return times(count, (index) => ({
    type: index % 7 ? "disallow" : "allow",
    path: index % 5 ? folder(index) : wildcard(index),
  }));
}

export const fileOf = (ruleCount) =>
  `User-agent: *\n${rulesOf(ruleCount)
    .map(({ type, path }) => `${type === "allow" ? "Allow" : "Disallow"}: ${path}\n`)
    .join("")}`;

/** The README's config, with more rules for `*`. */
export function readmeConfig(ruleCount) {
  const pathsOf = (wanted) =>
    rulesOf(ruleCount).flatMap(({ type, path }) => (type === wanted ? path : []));
  return {
    origin: "https://shop.example",
    sitemaps: "/sitemap.xml",
    groups: [
      { userAgent: "*", allow: pathsOf("allow"), disallow: pathsOf("disallow") },
      { bots: "ai-training", disallow: "/" },
    ],
    environments: { staging: { hosts: "staging.shop.example", hide: "noindex" } },
  };
}

/** The README's config as it stands, for a tenant of its own. */
export function tenantConfig() {
  const host = `shop-${below(1e9)}.example`;
  return {
    origin: `https://${host}`,
    sitemaps: "/sitemap.xml",
    groups: [
      { userAgent: "*", disallow: ["/checkout", "/*?sort="] },
      { bots: "ai-training", disallow: "/" },
    ],
    environments: { staging: { hosts: `staging.${host}`, hide: "noindex" } },
  };
}

export const hostileFileOf = (ruleCount) =>
  `User-agent: *\n${times(ruleCount, (index) => `Disallow: /*ab${index}\n`).join("")}`;

/** About a third of these meet a rule of `fileOf(ruleCount)`. */
export function path(ruleCount) {
  const query = below(4) ? "" : `?filter${below(ruleCount)}=${below(1e6)}`;
  return fresh(`${folder(below(ruleCount * 3))}/item-${below(1e9)}${query}`);
}

/** Full of near misses, and of matches for `hostileFileOf`. */
export const hostilePath = (length) =>
  fresh(`/${times(length / 8, () => `abab${1000 + below(9000)}`).join("")}`);

/** Like `botHeader`, it all but never repeats. */
export function personHeader() {
  const [major, build] = [100 + below(50), `${below(99_999)}.${below(999)}`];
  return fresh(
    pick([
      `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${WEBKIT} Chrome/${major}.0.${build} Safari/537.36`,
      `Mozilla/5.0 (Linux; Android 14; SM-S${below(999)}B) ${WEBKIT} Chrome/${major}.0.${build} Mobile Safari/537.36`,
      `Mozilla/5.0 (iPhone; CPU iPhone OS 18_${below(7)} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/${build} Mobile/15E148 Safari/604.1`,
      `Mozilla/5.0 (X11; Linux x86_64; rv:${major}.0) Gecko/20100101 Firefox/${major}.${build}`,
    ]),
  );
}

export function botHeader() {
  const version = `${below(999)}.${below(99_999)}`;
  return fresh(
    pick([
      `Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) ${WEBKIT} Chrome/131.0.${version} Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)`,
      `Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; bingbot/${version}; +http://www.bing.com/bingbot.htm) Chrome/116.0.1938.76 Safari/537.36`,
      `Mozilla/5.0 ${WEBKIT}; compatible; GPTBot/${version}; +https://openai.com/gptbot`,
      `Mozilla/5.0 (compatible; AhrefsBot/${version}; +http://ahrefs.com/robot/)`,
      `CCBot/${version} (https://commoncrawl.org/faq/)`,
    ]),
  );
}

/** Real headers, each made new by an id at its end. */
export const withIds = (headers) => () => fresh(`${pick(headers)} r${below(1e9).toString(36)}`);

/** Real files and headers, or `undefined` on a machine without them. */
export function readCorpus() {
  if (!existsSync(CORPUS)) return undefined;
  const read = (file) => new TextDecoder().decode(readFileSync(join(CORPUS, file)));
  const lines = (file) => read(file).trimEnd().split("\n");
  return {
    files: readdirSync(join(CORPUS, "sites")).map((file) => read(join("sites", file))),
    bots: lines("bots.jsonl").map((line) => JSON.parse(line).ua),
    traffic: lines("traffic.log").flatMap((line) => /"([^"]*)"$/.exec(line)?.[1] ?? []),
  };
}
