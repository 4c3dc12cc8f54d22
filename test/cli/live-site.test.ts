import express from "express";
import { expect, test } from "vitest";
import { robots } from "../../src/adapters/express.js";
import { fetchSite } from "../../src/node/live/live-site.js";
import { readSource } from "../../src/node/sources/source.js";
import { commandIn } from "../support/cli.js";
import { folderWith } from "../support/folder.js";
import { freePort, listen, urlOf } from "../support/net.js";

const PLAIN = { "Content-Type": "text/plain" };
const GOOD = "User-agent: *\nDisallow: /cart\n";
const robotsmith = commandIn(".");

async function site(routes) {
  const server = await listen((request, response) => {
    const [status, headers, body] = routes[request.url] ?? [404, {}];
    response.writeHead(status, headers).end(body);
  });
  return urlOf(server);
}

test.each([
  [{ "/robots.txt": [200, PLAIN, GOOD] }, [], 0],
  [{}, ["site-missing-file"], 1],
  [{ "/robots.txt": [503, {}] }, ["site-unavailable"], 1],
  [{ "/robots.txt": [429, {}] }, ["site-unavailable"], 1],
  [{ "/robots.txt": [302, { Location: "/robots.txt" }] }, ["site-redirect"], 1],
  [
    { "/robots.txt": [200, { "Content-Type": "text/html" }, "<!doctype html>"] },
    ["site-content-type", "html-content"],
    1,
  ],
  [
    { "/robots.txt": [302, { Location: "/login" }], "/login": [200, PLAIN, "<html>"] },
    ["site-redirect", "html-content"],
    1,
  ],
  [
    { "/robots.txt": [200, PLAIN, `User-agent: *\nAllow: /\n\nUser-agent: *\nDisallow: /`] },
    ["cdn-groups", "rule-tie"],
    0,
  ],
])("a site with %j gives %j", async (routes, codes, exitCode) => {
  const { code, stdout } = await robotsmith(`lint ${await site(routes)}/any/page --json`);
  expect([JSON.parse(stdout).diagnostics.map((each) => each.code), code]).toEqual([
    codes,
    exitCode,
  ]);
});

test("a missing file is drift, and a site that is down is no answer", async () => {
  expect(await robotsmith(`diff - ${await site({})}`, GOOD)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("opened  /cart"),
  });
  expect((await robotsmith(`diff - ${await site({ "/robots.txt": [500, {}] })}`, GOOD)).code).toBe(
    2,
  );
  expect((await robotsmith(`lint http://127.0.0.1:${await freePort()}`)).code).toBe(2);
});

test("fetching has a deadline and a size cap", async () => {
  const stalling = await listen((_, response) => response.write("User-agent"));
  await expect(fetchSite(urlOf(stalling), 100)).rejects.toThrow(/timeout/);
  await expect(
    fetchSite(await site({ "/robots.txt": [200, PLAIN, Buffer.alloc(11 * 2 ** 20)] })),
  ).rejects.toThrow(/10 MiB/);
});

const FILE = [200, PLAIN, GOOD];
const tagged = (value) => [200, { "X-Robots-Tag": value }];

test.each([
  [{ "/": tagged("NoIndex, nofollow") }, ["error site-noindex"]],
  [{ "/": tagged(["max-snippet: 5", "Googlebot: none"]) }, ["error site-noindex"]],
  [{ "/": [302, { Location: "/en" }], "/en": tagged("noindex") }, ["error site-noindex"]],
  [{ "/": tagged("otherbot: noindex") }, []],
  [{ "/": tagged("max-image-preview: none") }, []],
  [{ "/robots.txt": [200, { ...PLAIN, "X-Robots-Tag": "noindex" }] }, ["warning site-noindex"]],
  [{ "/": [403, {}] }, ["warning unread-home-page"]],
  [{ "/": [302, { Location: "/" }] }, ["warning unread-home-page"]],
  [{ "/robots.txt": [200, PLAIN, Buffer.from("# café", "latin1")] }, ["error not-utf8"]],
])("the headers and bytes of %j give %j", async (routes, expected) => {
  const { findings } = await readSource(await site({ "/robots.txt": FILE, ...routes }));
  expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual(expected);
});

test("a production that is served as staging fails lint and diff", async () => {
  const config = { environments: { staging: { hide: "noindex" } } };
  const url = urlOf(await listen(express().use(robots(config, { environment: "staging" }))));
  const inProject = commandIn(folderWith({ "c.json": JSON.stringify(config), "open.txt": "" }));
  const lines = [`lint ${url}`, `diff c.json ${url}`, `diff open.txt ${url}`];
  const [lint, diff, plain, meant] = await Promise.all(
    [...lines, `diff c.json ${url} --env staging`].map((line) => inProject(line)),
  );
  expect(lint).toMatchObject({ code: 1, stdout: expect.stringContaining("site-noindex") });
  expect(diff).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("added   X-Robots-Tag: noindex on /\n"),
  });
  expect(plain).toMatchObject({ code: 1, stderr: expect.stringContaining("site-noindex") });
  expect(meant).toMatchObject({ code: 0, stdout: "No difference for crawlers in staging.\n" });
});

test.each([
  ["a 404", {}],
  ["a redirect loop", { "/robots.txt": [302, { Location: "/robots.txt" }] }],
  ["a web page", { "/robots.txt": [200, PLAIN, "<html>"] }],
  ["an unread home page", { "/robots.txt": [200, PLAIN, ""], "/": [500, {}] }],
])("%s is never no difference", async (_, routes) => {
  const { code, stdout } = await robotsmith(`diff - ${await site(routes)}`, "User-agent: *");
  expect([code, stdout]).toEqual([1, expect.stringContaining("unproven")]);
});
