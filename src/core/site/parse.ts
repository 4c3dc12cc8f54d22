import { Environment, PRODUCTION } from "./environment.js";
import { Policy } from "./policy.js";
import { Site } from "./site.js";
import { Tags } from "./tags.js";

const NO_TAGS = new Tags([]);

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
  const production = new Environment({ name: PRODUCTION, text, tags: NO_TAGS });
  return new Policy({ site: new Site(production) });
}
