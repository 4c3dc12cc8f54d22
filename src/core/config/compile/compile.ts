import { uniqueBy } from "../../collections.js";
import { type Diagnostic, formatDiagnostic, RobotsConfigError } from "../../diagnostic.js";
import { type Environment, PRODUCTION } from "../../site/environment.js";
import type { Policy } from "../../site/policy.js";
import { Site } from "../../site/site.js";
import type { RobotsConfig } from "../schema/types.js";
import { validate } from "../schema/validate.js";
import { compileEnvironment } from "./environment.js";
import { findBrokenExpectations } from "./expectations.js";

export interface CompileOptions {
  /** Defaults to `ROBOTS_ENV`. With neither, the middleware chooses by each request's host. */
  readonly environment?: string | undefined;
}

/**
 * Validates a config, renders every environment, and checks that each file reads back as meant.
 *
 * @throws {RobotsConfigError} listing every problem.
 * @example
 * compile({ groups: [{ userAgent: "*", disallow: "/cart" }] }).text; // "User-agent: *\nDisallow: /cart\n"
 */
export function compile(config: RobotsConfig, options: CompileOptions = {}): Policy {
  const site = compileSite(config);
  const chosen = options.environment || environmentVariable();
  return (chosen ? site.only(chosen) : site).main;
}

/** `loadConfig`, `robots` and `guard` usually get the same config, which needs compiling only once. */
const compiled = new WeakMap<RobotsConfig, { readonly json: string; readonly site: Site }>();

/** @internal Every environment of a config, whichever is chosen. */
export function siteOf(config: RobotsConfig): Site {
  const earlier = compiled.get(config);
  // The app may have changed the object since.
  if (earlier && earlier.json === JSON.stringify(config)) return earlier.site;
  const site = compileSite(config);
  compiled.set(config, { json: JSON.stringify(config), site });
  return site;
}

function compileSite(config: RobotsConfig): Site {
  const valid = validate(config);
  const environments: Environment[] = [];
  let problems: readonly Diagnostic[] = [];
  for (const [name, variant] of Object.entries({ [PRODUCTION]: {}, ...valid.environments })) {
    problems = problems.concat(
      problemsOf(() => environments.push(compileEnvironment(valid, name, variant))),
    );
  }
  const production = environments.find(({ name }) => name === PRODUCTION);
  const others = environments.filter((environment) => environment !== production);
  const site = production && new Site(production, others);
  if (site) problems = problems.concat(findBrokenExpectations(valid, site));
  if (site && problems.length === 0) return site;
  throw new RobotsConfigError(uniqueBy(problems, formatDiagnostic));
}

/** @internal What `siteOf` would throw. */
export function findProblems(config: RobotsConfig): readonly Diagnostic[] {
  return problemsOf(() => siteOf(config));
}

function problemsOf(work: () => unknown): readonly Diagnostic[] {
  try {
    work();
    return [];
  } catch (failure) {
    if (failure instanceof RobotsConfigError) return failure.diagnostics;
    throw failure;
  }
}

/** @internal */
export function environmentVariable(): string | undefined {
  try {
    return process.env.ROBOTS_ENV;
  } catch {
    // A Worker has no `process`, and Deno throws without --allow-env.
    return undefined;
  }
}
