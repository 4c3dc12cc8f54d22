import fc from "fast-check";

/** Seeded and quick by default. `FUZZ_RUNS` and `FUZZ_SEED` make it longer, or different. */
const settings = (runs) => ({
  seed: Number(process.env.FUZZ_SEED ?? 9309),
  numRuns: Number(process.env.FUZZ_RUNS ?? runs),
});

export function holds(arbitraries, predicate, runs = 300) {
  fc.assert(fc.property(...arbitraries, predicate), settings(runs));
}

export function holdsAsync(arbitraries, predicate, runs) {
  return fc.assert(fc.asyncProperty(...arbitraries, predicate), settings(runs));
}

export const textFrom = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(""));

/** A tiny alphabet, so that rules and paths meet often. */
export const pattern = fc
  .tuple(
    fc.constantFrom("/", "/", "*"),
    textFrom(["a", "b", "/", "*"], 4),
    fc.constantFrom("", "", "$"),
  )
  .map((parts) => parts.join(""));
export const path = textFrom(["a", "b", "c", "/"], 7).map((rest) => `/${rest}`);
export const rules = fc.array(
  fc.record({ type: fc.constantFrom("allow", "disallow"), path: pattern }),
  { maxLength: 6 },
);
export const fileOf = (list) =>
  `User-agent: *\n${list.map((rule) => `${rule.type}: ${rule.path}\n`).join("")}`;

export const AGENTS = [
  "*",
  "Googlebot",
  "googlebot/2.1",
  "Googlebot-Image",
  "Applebot",
  "Sogou",
  "Sogou web spider",
  "MJ12bot",
  "Wget*",
  "a, b",
  "",
];

/** A robots.txt as messy as real ones. */
export const messyFile = fc
  .array(
    fc.oneof(
      { weight: 3, arbitrary: fc.constantFrom(...AGENTS).map((name) => `User-agent: ${name}`) },
      {
        weight: 4,
        arbitrary: fc
          .tuple(fc.constantFrom("Allow: ", "Disallow: ", "disalow:", "Disallow "), pattern)
          .map((parts) => parts.join("")),
      },
      fc.constantFrom(
        "",
        "# note",
        "#",
        "Disallow:",
        "Disallow: /a b",
        "Allow: a",
        "Disallow: /é # why",
        "Allow: /a/index.html",
        "Disallow: /a,/b",
        "nonsense",
      ),
      fc.constantFrom(
        "Crawl-delay: 2",
        "Crawl-delay: 0.5",
        "Crawl-delay: x",
        "Sitemap: https://a.example/s.xml",
        "Host: a.example",
        "Content-Signal: search=yes",
      ),
    ),
    { maxLength: 16 },
  )
  .map((lines) => lines.join("\n"));
