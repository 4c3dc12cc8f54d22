import { describe, expect, test } from "vitest";
import { parse } from "../../../src/index.js";
import { fileOf, holds, path, rules } from "../../support/property.js";

const allows = (lines, url) => parse(`User-agent: *\n${lines}`).check("AnyBot", url).allowed;

describe("RFC 9309", () => {
  test.each([
    ["Disallow: /", "/robots.txt", true],
    ["Disallow: /a\nAllow: /a", "/a", true],
    ["Allow: /a\nDisallow: /a/b", "/a/b/c", false],
    ["Disallow: /a", "/%61", false],
    ["Disallow: /%61", "/a", false],
    ["Disallow: /a%2Fb", "/a/b", true],
    ["Disallow: /a%2fb", "/a%2Fb", false],
    ["Disallow: /*%2F*", "/a/b", true],
    ["Disallow: /%E3%83%84", "/ツ", false],
    ["Disallow: /ツ", "/%e3%83%84", false],
    ["Disallow: /a-%2A.html", "/a-*.html", false],
    ["Disallow: /a-%2A.html", "/a-b.html", true],
    ["Disallow: /a-%24", "/a-$", false],
    ["Disallow: /a$", "https://site.example/a#top", false],
    ["Disallow: /?q", "https://site.example?q", false],
    ["Disallow: /a", "//site.example/a", true],
  ])("%j and %s", (lines, url, allowed) => expect(allows(lines, url)).toBe(allowed));
});

describe("Google's parser", () => {
  test.each([
    ["Allow: /x\nDisallow: /x*", "/x", false],
    ["Disallow: /a$b", "/a$bc", false],
    ["Disallow: /\nAllow: /docs/index.html", "/docs/", true],
    ["Disallow: /\nAllow: /docs/index.html", "/docs/a", false],
    ["Disallow: /docs/index.html", "/docs/", true],
    ["Disallow: /my page", "/my page", true],
    ["Disallow: /my page", "/my%20page", true],
    ["Disallow: admin", "/admin", true],
    ["Dissalow /a", "/a", false],
    ["DisallowAITraining: /", "/a", false],
  ])("%j and %s", (lines, url, allowed) => expect(allows(lines, url)).toBe(allowed));

  test("a line is cut at 16,663 bytes, and still applies", () => {
    expect(allows(`Disallow: /${"a".repeat(20_000)}`, `/${"a".repeat(16_652)}`)).toBe(false);
    expect(allows(`Disallow: /${"a".repeat(20_000)}`, `/${"a".repeat(16_651)}`)).toBe(true);
  });
});

test("hostile paths are decided", () => {
  const many = Array.from({ length: 1000 }, (_, index) => `Disallow: /*ab${index}$`).join("\n");
  expect(allows(many, `/${"a".repeat(8000)}`)).toBe(true);
  expect(allows(many, `/${"ab1".repeat(3000)}`)).toBe(false);
  expect(allows("Disallow: /*a*a*a*a*a*a*a*a*b", `/${"a".repeat(100_000)}`)).toBe(true);
});

test("agrees with a naive matcher", () => {
  holds(
    [rules, path, path],
    (list, first, second) => {
      const policy = parse(fileOf(list));
      // The index grows as it is used, and a long path makes it add its expression.
      for (const url of [first, second, first + "c".repeat(1000), first, second]) {
        const matching = list.filter((rule) =>
          new RegExp(`^${rule.path.replace(/\*+/g, ".*")}`).test(url),
        );
        const [best] = matching.sort(
          (a, b) => b.path.length - a.path.length || a.type.localeCompare(b.type),
        );
        expect(policy.check("AnyBot", url).rule).toEqual(
          best && { ...best, line: list.indexOf(best) + 2 },
        );
      }
    },
    3000,
  );
});

test("a group that many bots share decides as if it were copied for each", () => {
  const crowd = "User-agent: OtherBot\n".repeat(60);
  const padding = `Disallow: /${"z".repeat(1000)}\n`;
  holds([rules, rules, path], (shared, own, url) => {
    const decider = (others) => {
      const text = `${fileOf(own)}${padding}${others}${fileOf(shared)}${padding}`;
      return parse(text).check("AnyBot", url).rule;
    };
    expect(decider(crowd)).toEqual(decider("\n".repeat(60)));
  });
});
