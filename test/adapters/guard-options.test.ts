import { describe, expect, test, vi } from "vitest";
import { compile } from "../../src/index.js";
import { ADAPTERS } from "../support/adapters.js";
import { CHROME, GOOGLEBOT, GPTBOT } from "../support/headers.js";

const closedTo = (userAgent, disallow = "/") => ({ groups: [{ userAgent, disallow }] });
const fail = () => {
  throw new Error("broken");
};

describe.each(ADAPTERS)("$name", ({ guard, start, addressOptions }) => {
  test("report mode refuses nothing, and tells of bots alone", async () => {
    const decisions = [];
    const app = await start(
      guard(closedTo("GPTBot"), {
        mode: "report",
        onDecision: (decision) => decisions.push(decision),
      }),
    );
    for (const agent of [GPTBOT, CHROME, "curl/8", GOOGLEBOT]) {
      await app.get("/a?b").set("User-Agent", agent).expect(200);
    }
    expect(decisions).toMatchObject([
      {
        result: "disallowed",
        refused: false,
        bot: "GPTBot",
        category: "ai-training",
        path: "/a?b",
        rule: { line: 2 },
        userAgent: GPTBOT,
      },
      { result: "allowed", bot: "Googlebot" },
    ]);
  });

  test("skip lets a request through, and may be async", async () => {
    for (const [skip, status] of [
      [() => true, 200],
      [async () => true, 200],
      [async () => false, 403],
    ]) {
      await (await start(guard(closedTo("*"), { skip })))
        .get("/")
        .set("User-Agent", GPTBOT)
        .expect(status);
    }
  });

  test.each([
    ["skip", { skip: fail }, "guard"],
    ["verify", { verify: async () => fail() }, "verify"],
    ["the store", { pace: { store: { penalty: fail } } }, "pace"],
  ])("a failure of %s lets the request through, and is reported", async (_, options, source) => {
    const onError = vi.fn(fail);
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const config = {
      groups: {
        userAgent: "*",
        crawlDelay: 1,
        disallow: source === "verify" || source === "pace" ? [] : "/",
      },
      accept: "site-closed",
    };
    await (await start(guard(config, { ...addressOptions, ...options, onError })))
      .get("/")
      .set("User-Agent", GPTBOT)
      .expect(200);
    expect(onError).toHaveBeenCalledExactlyOnceWith(expect.any(Error), source);
    expect(warn).toHaveBeenCalledOnce();
  });

  test("a person's request runs none of the app's functions", async () => {
    const called = vi.fn(() => compile(closedTo("*")));
    await (
      await start(
        guard(called, {
          skip: called,
          onDecision: called,
          verify: called,
          clientAddress: called,
          pace: true,
        }),
      )
    )
      .get("/")
      .set("User-Agent", CHROME)
      .expect(200);
    expect(called).not.toHaveBeenCalled();
  });

  test.each([fail, async () => fail()])(
    "a failing onDecision is reported, and changes no verdict",
    async (onDecision) => {
      const onError = vi.fn();
      const app = await start(guard(closedTo("*", "/a"), { onDecision, onError }));
      await app.get("/a").set("User-Agent", GPTBOT).expect(403);
      await app.get("/b").set("User-Agent", GPTBOT).expect(200);
      expect(onError.mock.calls.map(([, source]) => source)).toEqual(["onDecision", "onDecision"]);
    },
  );

  test("a refusal keeps the X-Robots-Tag of its path", async () => {
    const app = await start(
      guard({ ...closedTo("*"), robotsTag: { path: "/a", value: "noindex" } }),
    );
    await app.get("/a").set("User-Agent", GPTBOT).expect(403).expect("X-Robots-Tag", "noindex");
  });
});
