import { readDocument } from "../robotstxt/read-document.js";
import { PRODUCTION } from "./environment.js";
import type { Policy } from "./policy.js";
import { Site } from "./site.js";
import { Tags } from "./tags.js";

/**
 * Reads any robots.txt the way crawlers do. Bad lines never throw; `lint` explains them.
 *
 * @throws {RobotsConfigError} if the text is over 10 MiB or 500,000 lines.
 * @example
 * parse("User-agent: *\nDisallow: /cart").check("Googlebot", "/cart").allowed; // false
 */
export function parse(text: string): Policy {
  if (typeof text !== "string") {
    throw new TypeError(
      "parse() takes the text of a robots.txt. Decode bytes with TextDecoder first.",
    );
  }
  const document = readDocument(text);
  return new Site({ name: PRODUCTION, text, document, tags: new Tags([]), hosts: [] }).main;
}
