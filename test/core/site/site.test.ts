import { expect, test } from "vitest";
import { compile } from "../../../src/index.js";

const environmentOf = (hosts, host, origin = "https://shop.example", others = {}) =>
  compile({ origin, environments: { hidden: { hosts, hide: "noindex" }, ...others } }).site.forHost(
    host,
  ).environment;

test.each([
  ["*", "shop.example", "production"],
  ["*", "WWW.shop.example.:443", "production"],
  ["*.shop.example", "www.shop.example", "production"],
  ["www.*", "www.shop.example", "production"],
  ["www.shop.example", "www.shop.example", "hidden"],
  ["*", "staging.shop.example", "hidden"],
  ["*", "www.staging.shop.example", "hidden"],
])("with hidden hosts %j, %s gets %s", (hosts, host, environment) => {
  expect(environmentOf(hosts, host)).toBe(environment);
});

test("the bare twin of a www origin is production too", () => {
  expect(environmentOf("*", "shop.example", "https://www.shop.example")).toBe("production");
});

test("the twin of another visible site is not hidden, and a visible pattern may take a twin", () => {
  const german = { hosts: "shop.de" };
  expect(environmentOf("*", "www.shop.de", undefined, { german })).toBe("production");
  expect(environmentOf("*", "www.shop.example", undefined, { www: { hosts: "www.*" } })).toBe(
    "www",
  );
});

test.each([
  undefined,
  "",
  "localhost:3000",
  "app.localhost",
  "127.0.0.1:3000",
  "0.0.0.0",
  "10.1.2.3",
  "172.20.0.5:8080",
  "192.168.1.1",
  "100.64.0.1",
  "169.254.1.1",
  "[::1]:3000",
  "[fd00::1]",
  "[::ffff:10.0.0.1]",
  "web",
  "app_server",
  "web.default",
  "web.default.svc",
  "web.default.svc.cluster.local",
  "ip-10-0-0-1.ec2.internal",
  "shop.flycast",
  "web.service.consul",
  "nas.home.arpa",
])("no catch-all hides %j, which the public cannot reach", (host) => {
  expect([environmentOf("*", host), environmentOf("*.*", host)]).toEqual([
    "production",
    "production",
  ]);
});

test.each([
  "shop-git-main.vercel.app",
  "staging.shop.co.uk",
  "a.aaa",
  "a.zw",
  "a.xn--p1ai",
  "172.32.0.1",
  "[2001:db8::1]:443",
])("a catch-all hides %s", (host) => expect(environmentOf("*", host)).toBe("hidden"));

test.each([
  ["localhost", "localhost:3000"],
  ["*.internal", "staging.internal"],
])("%s, which spells out a private name, still hides %s", (hosts, host) => {
  expect(environmentOf(hosts, host)).toBe("hidden");
});

test("a policy turns into JSON", () => {
  const policy = compile({ groups: [], environments: { staging: { hide: "noindex" } } });
  expect(JSON.parse(JSON.stringify(policy))).toMatchObject({ text: policy.text });
});
