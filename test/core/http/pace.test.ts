import fc from "fast-check";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { createGuard } from "../../../src/core/http/guard.js";
import { memoryPacer } from "../../../src/core/http/pace.js";
import { parse } from "../../../src/index.js";
import { CHROME, declared } from "../../support/headers.js";
import { holds } from "../../support/property.js";

const reader = {
  method: () => "GET",
  url: ({ url = "/page" }) => url,
  header: (request, name) => request[name],
  hostHeader: ({ host = "shop.example" }) => host,
};
const START = Date.UTC(2026, 0, 1, 0, 0, 13);
const everyone = (crawlDelay) => ({ userAgent: "*", crawlDelay });
const limiter = () => new RateLimiterMemory({ points: 1, duration: 1 });

/** Gives a function that sends a bot's request, and tells whether it passed. */
function pacedSite(groups, options = {}) {
  const source = typeof groups === "string" ? parse(groups) : { groups };
  const clientAddress = ({ address = "203.0.113.1" }) => address;
  const guard = createGuard(source, { pace: true, clientAddress, ...options }, reader);
  return async (bot, request = {}) => !(await guard({ "user-agent": declared(bot), ...request }));
}

async function passedOfFifty(send) {
  const results = await Promise.all(Array.from({ length: 50 }, (_, index) => send(index)));
  return results.filter(Boolean).length;
}

beforeEach(() => void vi.useFakeTimers({ now: START }));
afterEach(() => void vi.useRealTimers());

describe.each([
  ["in memory", () => true],
  ["in a store", () => ({ store: limiter() })],
])("a simulated crawl, counted %s", (_, pace) => {
  const TURNS = 500;
  const chances = fc.sample(fc.noBias(fc.nat(999)), { seed: 9309, numRuns: 2 * TURNS });

  /** `plan` gives the requests of one turn, each `at` a time in seconds. */
  async function crawl(groups, bot, plan, options = {}) {
    const send = pacedSite(groups, { pace: pace(), ...options });
    let drawn = 0;
    const random = () => chances[drawn++] / 1000;
    const requests = Array.from({ length: TURNS }, (_, turn) => plan(turn, random)).flat();
    let passed = 0;
    for (const request of requests.sort((a, b) => a.at - b.at)) {
      vi.setSystemTime(START + request.at * 1000);
      if (await send(bot, request)) passed++;
    }
    return { passed, refused: requests.length - passed };
  }

  const every = (seconds) => (turn) => ({ at: turn * seconds });
  const FILES = ["a.js", "b.mjs", "c.js?v=2", "a.css", "b.CSS", "a.png", "b.webp", "c.svg"];
  const PAGE = ["/page", "/_next/image?url=a", ...FILES.map((file) => `/static/${file}`)];
  const withAssets = (turn) => PAGE.map((url) => ({ at: turn * 10, url }));
  const inWindows = (turn, random) => ({ at: (turn + random()) * 10 });
  const lateAndRedirected = (turn, random) => {
    const at = turn + random();
    return random() < 0.1 ? [{ at }, { at }] : { at };
  };

  test.each([
    ["Googlebot", "under a preset", { bots: "search", crawlDelay: 10 }, every(1)],
    ["ChatGPT-User", "under *", everyone(10), every(1)],
    ["Claude-User", "under *", everyone(10), every(1)],
    ["AhrefsBot", "with each page's assets", everyone(10), withAssets],
    ["Bingbot", "at its cap", everyone(120), every(30)],
    ["SemrushBot", "at its cap", everyone(120), every(10)],
    ["MJ12bot", "at its cap", everyone(120), every(20)],
    ["Bingbot", "at a random time in each window", everyone(10), inWindows],
    ["ClaudeBot", "through latency and redirects", everyone(1), lateAndRedirected],
    ["ClaudeBot", "at a fraction of a second", everyone(0.3), every(0.3)],
  ])("never refuses %s %s", async (bot, _, groups, plan) =>
    expect((await crawl(groups, bot, plan)).refused).toBe(0),
  );

  test.each([3600, 80, 75, 30, 86_400])(
    "refuses no polite crawler, and still a hasty one, after the clock is set back %i s",
    async (seconds) => {
      const send = pacedSite(everyone(10), { pace: pace() });
      for (let turn = 0; turn < 1500; turn++) {
        // Timers do not run, so a store keeps its counts as Redis does on the same machine.
        const isSetBack = turn === 400 || turn === 600;
        vi.setSystemTime(Date.now() + (isSetBack ? 10 - seconds : 10) * 1000);
        expect(await send("GPTBot"), `turn ${turn}`).toBe(true);
        if (turn === 410) expect(await passedOfFifty(() => send("ClaudeBot"))).toBeLessThan(16);
      }
    },
  );

  const fleet = (turn) => `203.0.113.${turn % 100}`;

  test.each([
    ["GPTBot", "100 addresses", fleet, {}],
    ["Bingbot", "100 verified addresses", fleet, { verify: () => true }],
    ["Bytespider", "100 addresses that no proof covers", fleet, { verify: () => undefined }],
    ["NewcomerBot", "one IPv6 /64", (turn) => `2001:db8:0:1::${turn}`, {}],
    ["NewcomerBot", "changing ports", (turn) => `203.0.113.1:${1024 + turn}`, {}],
  ])("gives %s, ten times too fast from %s, about its share", async (bot, _, from, options) => {
    const plan = (turn) => ({ at: turn, address: from(turn) });
    const { passed } = await crawl(everyone(10), bot, plan, options);
    expect(passed).toBeGreaterThanOrEqual(TURNS / 10);
    expect(passed).toBeLessThan((1.25 * TURNS) / 10);
  });
});

test("however a crawler behaves, it gets under twice its share, and a turn when it is told", () => {
  const gaps = fc.array(fc.nat(1500), { minLength: 100, maxLength: 200 });
  holds([fc.constantFrom(0.3, 1, 10), gaps], (delay, milliseconds) => {
    const pacer = memoryPacer();
    let [time, passed, wait] = [0, 0, 0];
    for (const gap of milliseconds) {
      time += gap;
      wait = pacer("key", delay, time);
      if (wait === 0) passed++;
    }
    const rounds = Math.floor(time / (8000 * delay)) + 1;
    expect(passed).toBeLessThan(2 * 8 * rounds);
    if (wait > 0) expect(pacer("key", delay, time + wait * 1000 + 1)).toBe(0);
  });
});

test.each([
  ["Googlebot", everyone(10), false],
  ["Googlebot", { userAgent: "Googlebot", crawlDelay: 10 }, true],
  ["Googlebot", "User-agent: Googlebot\nCrawl-delay: 10", true],
  ["Googlebot", "User-agent: *\nCrawl-delay: 10", false],
  ["Googlebot-Image", { userAgent: "Googlebot", crawlDelay: 10 }, true],
  ["Googlebot-Mobile", everyone(10), false],
  ["Googlebot-Mobile", { bots: "search", crawlDelay: 10 }, false],
  ["Googlebot-Mobile", { userAgent: "Googlebot", crawlDelay: 10 }, true],
  ["YandexRenderResourcesBot", everyone(10), false],
  ["Applebot", { userAgent: "Googlebot", crawlDelay: 10 }, false],
  ["YandexBot", { userAgent: "Yandex", crawlDelay: 10 }, true],
  ["Bingbot", { bots: "search", crawlDelay: 10 }, true],
  ["Claude-User", { userAgent: "Claude-User", crawlDelay: 10 }, true],
  ["UptimeRobot", everyone(10), false],
  ["UptimeRobot", [everyone(10), { userAgent: "UptimeRobot", inherit: true }], false],
  ["UptimeRobot", { userAgent: "UptimeRobot", crawlDelay: 10 }, true],
])("whether %s is paced under %j: %s", async (bot, groups, isPaced) => {
  const send = pacedSite(groups);
  expect((await passedOfFifty(() => send(bot))) < 50).toBe(isPaced);
});

test.each([
  [{ url: "/report.pdf" }, true],
  [{ url: "/search?q=node.js" }, true],
  [{ url: "/data.json" }, true],
  [{ "sec-fetch-dest": "document", accept: "text/html,image/webp" }, true],
  [{ url: "/photo/1", accept: "image/avif,image/*" }, false],
  [{ url: "/api/cart", "sec-fetch-dest": "empty" }, false],
  [{ url: "/robots.txt" }, false],
  [{ "user-agent": CHROME }, false],
])("whether %j counts: %s", async (request, counts) => {
  const send = pacedSite(everyone(10));
  expect((await passedOfFifty(() => send("GPTBot", request))) < 50).toBe(counts);
});

test.each([
  ["2001:db8::1", "[2001:0DB8:0:0:1:2:3:4]:443", true],
  ["2001:db8::1:0:0:0:1", "2001:db8:0:1::", true],
  ["2001:db8::1", "2001:db8:0:1::1", false],
  ["203.0.113.1", "::ffff:203.0.113.1", true],
  ["::ffff:203.0.113.1", "::ffff:203.0.113.2", false],
])("whether %s and %s share a budget: %s", async (first, second, shares) => {
  const send = pacedSite(everyone(10));
  await passedOfFifty(() => send("NewcomerBot", { address: first }));
  expect(await send("NewcomerBot", { address: second })).toBe(!shares);
});

test.each([
  ["SHOP.example", true],
  ["shop.example:443", true],
  ["shop.example.", true],
  ["www.shop.example", false],
])("whether the host %s shares the budget of shop.example: %s", async (host, shares) => {
  const send = pacedSite(everyone(10));
  await passedOfFifty(() => send("GPTBot"));
  expect(await send("GPTBot", { host })).toBe(!shares);
});

test.each([
  ["facebookexternalhit", true],
  ["Slackbot-LinkExpanding", true],
  ["UptimeRobot", true],
  ["Feedly", true],
  ["AwarioBot", true],
  ["Mastodon", false],
  ["WhatsApp", false],
  ["FreshRSS", false],
  ["Uptime-Kuma", false],
  ["heritrix", false],
  ["Crawl4AI", false],
  ["Screaming Frog SEO Spider", false],
  ["NewcomerBot", false],
  ["Kagibot", false],
])("whether all addresses of %s share a budget: %s", async (userAgent, shares) => {
  const send = pacedSite({ userAgent, crawlDelay: 10 });
  const from = (index) => send(userAgent, { address: `203.0.113.${index % 25}` });
  expect((await passedOfFifty(from)) < 50).toBe(shares);
  expect(await passedOfFifty(() => from(0))).toBeLessThan(16);
});

test.each([
  ["GPTBot", "is confirmed", ({ address }) => address === "203.0.113.1" || undefined],
  ["GPTBot", "is unjudged too", () => undefined],
  ["GPTBot", "meets a failing verifier", () => Promise.reject(new Error("down"))],
  [
    "AhrefsBot",
    "is confirmed by the owner",
    ({ address }) => address === "203.0.113.1" || undefined,
  ],
])("unjudged claims do not starve the real %s, which %s", async (bot, _, verify) => {
  const send = pacedSite(everyone(10), { verify, onError() {} });
  expect(await passedOfFifty(() => send(bot, { address: "203.0.113.99" }))).toBeLessThan(16);
  expect(await send(bot)).toBe(true);
});

test.each([
  ["without verify", {}],
  ["that verify cannot judge", { verify: ({ address }) => address === "203.0.113.1" || undefined }],
  ["in report mode", { verify: ({ address }) => address === "203.0.113.1", mode: "report" }],
])("an impostor %s cannot starve a search engine", async (_, options) => {
  const onDecision = vi.fn();
  const send = pacedSite(everyone(10), { ...options, onDecision });
  await passedOfFifty(() => send("Bingbot", { address: "203.0.113.99" }));
  await send("Bingbot");
  expect(onDecision.mock.lastCall[0].result).toBe("allowed");
});

describe("a store", () => {
  /** A limiter whose commands queue up until it is resumed. */
  function pausedStore() {
    const counters = limiter();
    let resume: (value?: unknown) => void;
    const resumed = new Promise((resolve) => {
      resume = resolve;
    });
    const penalty = vi.fn((...command) => resumed.then(() => counters.penalty(...command)));
    return { penalty, resume };
  }

  test("is called once for a request, with a key that Memcached takes", async () => {
    const store = pausedStore();
    store.resume();
    const send = pacedSite(everyone(0.3), { pace: { store } });
    await send("Sogou web spider", { host: "é \n".repeat(200), address: "a b".repeat(200) });
    expect(store.penalty).toHaveBeenCalledExactlyOnceWith(
      expect.stringMatching(/^[!-~]{1,200}$/),
      1,
      { customDuration: 4 },
    );
  });

  test("that hangs holds a request for 250 ms, and is then left alone", async () => {
    const [store, onError, passed] = [pausedStore(), vi.fn(), vi.fn()];
    const send = pacedSite(everyone(10), { pace: { store }, onError });
    send("GPTBot").then(passed);
    await vi.advanceTimersByTimeAsync(250);
    expect(passed).toHaveBeenCalledWith(true);
    expect(onError).toHaveBeenCalledExactlyOnceWith(expect.any(Error), "pace");
    expect(await send("GPTBot")).toBe(true);
    expect(store.penalty).toHaveBeenCalledOnce();
  });

  test("that has failed is tried again though the clock is set back", async () => {
    const store = { penalty: vi.fn().mockRejectedValue(new Error("down")) };
    const send = pacedSite(everyone(10), { pace: { store }, onError() {} });
    await send("GPTBot");
    vi.setSystemTime(START - 3_600_000);
    await send("GPTBot");
    expect(store.penalty).toHaveBeenCalledTimes(2);
  });

  test("is shared with a new instance once a clock that was set back has caught up", async () => {
    const options = { pace: { store: limiter() } };
    const older = pacedSite(everyone(10), options);
    for (const time of [START, START - 3_600_000, START + 80_000]) {
      vi.setSystemTime(time);
      await passedOfFifty(() => older("GPTBot"));
    }
    expect(await pacedSite(everyone(10), options)("GPTBot")).toBe(false);
  });

  test("that runs its commands late costs an obedient bot no turn", async () => {
    const store = pausedStore();
    const send = pacedSite(everyone(2), { pace: { store }, onError() {} });
    for (let turn = 0; turn < 60; turn++) {
      if (turn === 41) store.resume();
      const passed = send("GPTBot");
      await vi.advanceTimersByTimeAsync(2000);
      expect(await passed).toBe(true);
    }
    expect(await passedOfFifty(() => send("GPTBot"))).toBeLessThan(16);
  });
});
