import crawlers from "crawler-user-agents";
import { matchHas } from "next/dist/shared/lib/router/utils/prepare-destination.js";
import { expect, test } from "vitest";
import { identify } from "../../src/index.js";
import { readJsonLines, readList } from "../support/corpus.js";
import { CHROME } from "../support/headers.js";
import { DOCUMENTED } from "../support/next.js";

const { matcher } = new Function(
  DOCUMENTED["proxy.ts"].replace(/.*export const config =/s, "return"),
)();
const runsProxy = (headers) =>
  matcher.some(({ has, missing }) => matchHas({ headers }, {}, has, missing));
const meets = (header) => runsProxy({ "user-agent": header });

test("the documented matcher lets hardly a bot by", () => {
  const bots = readJsonLines("bots.jsonl").map(({ ua }) => ua);
  const samples = crawlers.flatMap(({ instances }) => instances).filter(identify);
  expect(bots.filter((header) => !meets(header)).length / bots.length).toBeLessThan(0.005);
  expect(samples.filter((header) => !meets(header)).length / samples.length).toBeLessThan(0.01);
  expect(runsProxy({ "user-agent": CHROME, "signature-agent": '"https://a.example"' })).toBe(true);
});

test("few people meet it, and those are mostly apps, televisions and old phones", () => {
  const browsers = readList("browsers.txt");
  const modern = browsers.filter((header) => header.startsWith("Mozilla/5.0"));
  expect(browsers.filter(meets).length / browsers.length).toBeLessThan(0.05);
  expect(modern.filter(meets).length / modern.length).toBeLessThan(0.005);
});

test.each(["content-length", "transfer-encoding"])("no request with %s meets it", (name) => {
  const headers = { "user-agent": "GPTBot", "signature-agent": '"https://a.example"', [name]: "1" };
  expect(runsProxy(headers)).toBe(false);
});
