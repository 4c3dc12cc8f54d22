import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { guard, robots } from "../../../src/adapters/fetch.js";
import { compile, parse, RobotsConfigError, reloadable } from "../../../src/index.js";
import { GPTBOT } from "../../support/headers.js";
import { run } from "../../support/net.js";

const closing = (disallow, more = {}) => ({
  origin: "https://shop.example",
  groups: { userAgent: "*", disallow },
  environments: { staging: { hosts: "staging.example", hide: "noindex" } },
  ...more,
});
const never = () => new Promise(() => {});
const MINUTE = 60_000;

function siteOn(load, options = {}) {
  const onError = vi.fn();
  const source = reloadable(load, { onError, ...options });
  const [serve, refuse] = [robots(source, { onError() {} }), guard(source, { onError() {} })];
  const ask = async (url, headers = {}) => {
    const request = new Request(`https://${url}`, { headers });
    return serve(request, () => refuse(request, () => new Response("app")));
  };
  const file = async (host = "shop.example") => {
    const response = await ask(`${host}/robots.txt`);
    return response.ok ? /Disallow: (.*)/.exec(await response.text())[1] : response.status;
  };
  return { ask, file, onError };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("many waiting requests share one load, and only the file waits for a refresh", async () => {
  let finish = (_config) => {};
  const load = vi.fn(() => new Promise((resolve) => (finish = resolve)));
  const { ask, file } = siteOn(load);
  expect(load).not.toHaveBeenCalled();
  const waiting = Promise.all([file(), file(), file()]);
  finish(closing("/a"));
  expect(await waiting).toEqual(["/a", "/a", "/a"]);
  await vi.advanceTimersByTimeAsync(MINUTE - 1);
  await file();
  expect(load).toHaveBeenCalledTimes(1);

  await vi.advanceTimersByTimeAsync(1);
  const refreshed = Promise.all([file(), file()]);
  expect((await ask("shop.example/a", { "User-Agent": GPTBOT })).status).toBe(403);
  expect(load).toHaveBeenCalledTimes(2);
  finish(closing("/b"));
  expect(await refreshed).toEqual(["/b", "/b"]);
  expect((await ask("shop.example/b", { "User-Agent": GPTBOT })).status).toBe(403);
});

const staging = "https://staging.example/";

test.each([
  ["throws", () => JSON.parse(""), "JSON"],
  ["rejects", () => Promise.reject(new Error("down")), "down"],
  ["hangs", never, "No answer"],
  ["gives nothing", () => undefined, "empty-config"],
  ["has a typo", () => ({ group: [] }), "unknown-key"],
  [
    "breaks its expect",
    () => closing("/b", { expect: { userAgent: "Googlebot", allow: "/b" } }),
    "broken-expectation",
  ],
  [
    "breaks it on a host",
    () => closing("/b", { expect: { userAgent: "Googlebot", index: staging } }),
    "broken-expectation",
  ],
  ["closes production", () => closing(["/b", "/"]), "site-closed"],
  [
    "hides production",
    () => closing("/b", { robotsTag: { path: "/", value: "none" } }),
    "site-closed",
  ],
])("a load that %s leaves the last good config in place", async (_, bad, cause) => {
  const load = vi.fn(() => closing("/c"));
  load.mockReturnValueOnce(closing("/a")).mockImplementationOnce(bad);
  const { ask, file, onError } = siteOn(load);
  for (const wait of [MINUTE, 2000]) {
    const waiting = file();
    await vi.advanceTimersByTimeAsync(wait);
    expect(await waiting).toBe("/a");
  }
  expect(await file()).toBe("/a");
  expect((await ask("staging.example/")).headers.get("x-robots-tag")).toContain("noindex");
  expect(onError.mock.calls).toMatchObject([[{ message: expect.stringContaining(cause) }, ""]]);

  await vi.advanceTimersByTimeAsync(MINUTE);
  expect(await file()).toBe("/c");
});

test("the file does not wait for a page's refresh, which a Worker may have dropped", async () => {
  const load = vi
    .fn(() => closing("/b"))
    .mockReturnValueOnce(closing("/a"))
    .mockImplementationOnce(never);
  const { ask, file } = siteOn(load);
  await file();
  await vi.advanceTimersByTimeAsync(MINUTE);
  await ask("shop.example/");
  expect(await file()).toBe("/b");
});

test.each([
  ["a parsed file", () => parse("User-agent: *\nDisallow: /")],
  ["a compiled config", () => compile(closing("/"))],
])("%s is used as it is, even if it closes the site", async (_, load) => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(await siteOn(load).file()).toBe("/");
});

test.each([
  [closing("/")],
  [{ group: [] }],
  [undefined],
  [closing("/a", { environments: { qa: { hide: "noindex" } } })],
  [parse("")],
])("validate throws what a load of %j is refused with", async (edit) => {
  const onError = vi.fn();
  const load = vi.fn(() => edit).mockReturnValueOnce(closing("/a"));
  const source = reloadable(load, { onError });
  const serve = robots(source, { environment: "staging" });
  source.validate(closing("/a"));
  await source.reload();
  const failure = await source.reload().catch((reason) => reason);
  expect(failure).toBeInstanceOf(RobotsConfigError);
  expect(() => source.validate(edit)).toThrow(failure);
  expect(onError.mock.calls).toEqual([[failure, ""]]);
  const page = await serve(new Request("https://shop.example/"), () => new Response());
  expect(page.headers.get("x-robots-tag")).toContain("noindex");
});

test("the option wins over a ROBOTS_ENV that the config lacks", async () => {
  vi.stubEnv("ROBOTS_ENV", "other");
  const source = reloadable(() => closing("/a"));
  await expect(reloadable(() => closing("/a"), { onError() {} }).reload()).rejects.toThrow(
    '"other"',
  );
  robots(source, { environment: "staging" });
  await source.reload();
});

test("a refused config is logged as lines, and another failure as one", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  for (const load of [() => ({ a: 1, "b\nc": 2 }), () => Promise.reject(new Error("a\nb"))]) {
    await reloadable(load)
      .reload()
      .catch(() => {});
  }
  expect(warn.mock.calls.map(([text]) => text.split("\n").length)).toEqual([3, 1]);
});

test("production may be closed on purpose", async () => {
  expect(await siteOn(() => closing("/", { accept: "site-closed" })).file()).toBe("/");
});

test("with no good config yet, the file is a 503, pages are served, and it is soon tried again", async () => {
  const load = vi.fn(() => closing("/a")).mockRejectedValueOnce(new Error("down"));
  const { ask, file } = siteOn(load);
  expect([await file(), await file(), (await ask("shop.example/")).status]).toEqual([
    503, 503, 200,
  ]);
  expect(load).toHaveBeenCalledOnce();
  await vi.advanceTimersByTimeAsync(1000);
  expect(await file()).toBe("/a");
});

test("a slow load counts when it ends, unless a later one has", async () => {
  const after = (wait, path) => () =>
    new Promise((resolve) => setTimeout(resolve, wait, closing(path)));
  const load = vi.fn(never);
  load.mockImplementationOnce(after(9000, "/old")).mockImplementationOnce(after(3000, "/new"));
  const { file } = siteOn(load);
  for (let step = 0; step < 2; step++) {
    const waiting = file();
    await vi.advanceTimersByTimeAsync(3000);
    expect(await waiting).toBe(503);
  }
  expect(await file()).toBe("/new");
  await vi.advanceTimersByTimeAsync(5000);
  expect(await file()).toBe("/new");
});

test("a clock that is set back does not stop refreshes", async () => {
  const load = vi.fn(() => closing("/a"));
  const { file } = siteOn(load);
  await file();
  vi.setSystemTime(Date.now() - 60 * MINUTE);
  await file();
  expect(load).toHaveBeenCalledTimes(2);
});

test("the console hears of warnings once for each new config, and of a failure", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const load = vi.fn(() => closing("/orders/:id"));
  const { file } = siteOn(load, { onError: undefined });
  for (let step = 0; step < 3; step++) {
    if (step === 2) load.mockRejectedValue(new Error("down"));
    await file();
    await vi.advanceTimersByTimeAsync(MINUTE);
  }
  expect(warn.mock.calls).toEqual([
    [expect.stringContaining("route-syntax")],
    [expect.stringContaining("down")],
  ]);
});

test("ROBOTS_ENV pins what is loaded", async () => {
  vi.stubEnv("ROBOTS_ENV", "staging");
  const { ask } = siteOn(() => closing("/a"));
  expect((await ask("shop.example/")).headers.get("x-robots-tag")).toContain("noindex");
});

test("a bad argument fails at once", () => {
  expect(() => reloadable(closing("/a"))).toThrow(/takes a function/);
  expect(() => reloadable(never, { perhost: true })).toThrow(/"perHost"/);
  expect(() => reloadable(never, { fallback: { group: [] } })).toThrow(/unknown-key/);
  const source = reloadable(never, { fallback: { groups: [] } });
  expect(() => robots(source, { environment: "staging" })).toThrow(/unknown-environment/);
  expect(() => reloadable(never, { refreshInterval: "1m" })).toThrow(/milliseconds/);
});

test("a refresh that hangs starts no timer that holds the process open", async () => {
  vi.useRealTimers();
  const script = `
    import { reloadable } from "robotsmith";
    let loads = 0;
    const find = reloadable(() => (loads++ ? new Promise(() => {}) : { groups: [] }), { refreshInterval: 1 });
    await find({}, "");
    await new Promise((resolve) => setTimeout(resolve, 10));
    await new Promise(setImmediate);
    find({}, "");
    console.log(loads, process.getActiveResourcesInfo().includes("Timeout"));`;
  expect(
    await run(process.execPath, ["--input-type=module", "-e", script], {
      env: { FORCE_COLOR: "0" },
    }),
  ).toMatchObject({ code: 0, output: "2 false\n" });
});

describe("perHost", () => {
  const tenantsOf = (isTenant) =>
    vi.fn((host) =>
      isTenant(host) ? { groups: { userAgent: "*", disallow: `/${host}` } } : undefined,
    );
  const callsFor = (load, host) => load.mock.calls.filter(([each]) => each === host).length;

  test("each host has its own config, and a failure names its host", async () => {
    const load = tenantsOf(() => true);
    const { file, onError } = siteOn(load, { perHost: true });
    expect([await file("A.example:8443"), await file("b.example")]).toEqual([
      "/a.example",
      "/b.example",
    ]);
    load.mockReturnValue({ groups: 1 });
    await vi.advanceTimersByTimeAsync(MINUTE);
    expect([await file("a.example"), await file("a.example")]).toEqual([
      "/a.example",
      "/a.example",
    ]);
    expect(onError.mock.calls).toEqual([[expect.any(Error), "a.example"]]);
  });

  test("reload takes a host in any spelling, and needs one", async () => {
    const load = tenantsOf(() => true);
    const source = reloadable(load, { perHost: true });
    await source.reload("A.example:443");
    await expect(source.reload()).rejects.toThrow(/tenant's host/);
    expect(load.mock.calls).toEqual([["a.example"]]);
  });

  test("unknown hosts cost one query each, and push no tenant out", async () => {
    const load = tenantsOf((host) => host === "a.example");
    const find = reloadable(load, { perHost: true });
    const ask = async (host) => find({}, host);
    await ask("a.example");
    for (let step = 0; step < 3; step++)
      await expect(ask("b.example")).rejects.toThrow("b.example");
    await expect(ask("x".repeat(300))).rejects.toThrow();
    expect(load).toHaveBeenCalledTimes(2);
    await Promise.allSettled(Array.from({ length: 10_001 }, (_, index) => ask(`${index}.example`)));
    await Promise.allSettled([ask("a.example"), ask("b.example")]);
    expect([callsFor(load, "a.example"), callsFor(load, "b.example")]).toEqual([1, 2]);
  });

  test("past 5,000 tenants, the one that was asked for longest ago is forgotten", async () => {
    const load = tenantsOf(() => true);
    const find = reloadable(load, { perHost: true });
    for (const index of [...Array(5001).keys(), 1, 0]) await find({}, `${index}.example`);
    expect([callsFor(load, "0.example"), callsFor(load, "1.example")]).toEqual([2, 1]);
  });
});

test("a tenant that has not been visited for long is parsed again, and not loaded again", async () => {
  const load = vi.fn((host) => ({ groups: { userAgent: "*", disallow: `/${host}` } }));
  const { ask } = siteOn(load, { perHost: true });
  const visit = async (host) => (await ask(`${host}/${host}`, { "User-Agent": GPTBOT })).status;
  const hosts = Array.from({ length: 300 }, (_, index) => `shop-${index}.example`);
  for (const host of [...hosts, ...hosts]) expect(await visit(host)).toBe(403);
  expect(load).toHaveBeenCalledTimes(hosts.length);
});
