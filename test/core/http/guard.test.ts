import fc from "fast-check";
import { expect, test } from "vitest";
import { createGuard } from "../../../src/core/http/guard.js";
import { parse } from "../../../src/index.js";
import { CHROME, declared, GOOGLEBOT } from "../../support/headers.js";
import { holds, messyFile, path } from "../../support/property.js";

const reader = {
  method: ({ method }) => method,
  url: ({ url }) => url,
  header: ({ userAgent }, name) => (name === "user-agent" ? userAgent : undefined),
  hostHeader: () => undefined,
};

const request = fc.record({
  method: fc.constantFrom("GET", "GET", "POST"),
  url: fc.oneof(path, fc.constantFrom("/robots.txt", "/b/../%61", "http://host/a", "*")),
  userAgent: fc.constantFrom(
    CHROME,
    GOOGLEBOT,
    ...["Googlebot-Image", "AdsBot-Google", "NewcomerBot", "UptimeBot", "Slackbot"].map(declared),
    "Sogou web spider/4.0",
    "Wget/1.21",
  ),
});

test("a hook that only listens changes no answer", () => {
  const statuses = new Set();
  holds([messyFile, fc.array(request, { minLength: 10 })], (text, requests) => {
    const policy = parse(`User-agent: *\nDisallow: /a\n${text}`);
    const answers = (options) => requests.map(createGuard(policy, options, reader));
    const plain = answers({});
    expect(answers({ onDecision() {} })).toEqual(plain);
    for (const outcome of plain) statuses.add(outcome?.answer.status);
  });
  expect(statuses).toEqual(new Set([403, undefined]));
});

test.each([
  ["/a%2Ab", "/a*b"],
  ["/a%2Ab", "/a%2ab"],
  ["/a%24", "/x/../a%24"],
  ["/.env", "/.env"],
  ["/a.b/c", "/a.b/./c"],
  ["/a!", "/a!"],
])("Disallow: %s refuses %s", (rule, url) => {
  const guard = createGuard(parse(`User-agent: *\nDisallow: ${rule}`), {}, reader);
  expect(guard({ method: "GET", url, userAgent: GOOGLEBOT })?.answer.status).toBe(403);
});

test.each([{}, { onDecision() {} }])(
  "a request that cannot be read passes, and is reported: %o",
  (hooks) => {
    const sources = [];
    const options = { ...hooks, onError: (_, source) => sources.push(source) };
    const guard = createGuard(parse("User-agent: *\nDisallow: /"), options, reader);
    expect(guard({ method: "GET", url: undefined, userAgent: "kube-probe/1.29" })).toBeUndefined();
    expect(sources).toEqual(["guard"]);
  },
);
