import { andThen, attempt, type MaybePromise, withDeadline } from "../async.js";
import { ensure } from "../collections.js";
import { siteOf } from "../config/compile/compile.js";
import type { RobotsConfig } from "../config/schema/types.js";
import { formatDiagnostic } from "../diagnostic.js";
import { pinnedEnvironment } from "../site/environment.js";
import { bareHost } from "../site/hosts.js";
import { isPolicy, type Policy } from "../site/policy.js";
import type { Site } from "../site/site.js";
import { show } from "../wording.js";
import type { RequestHook, RequestReader } from "./exchange.js";
import { createReporter, type OnError, warn } from "./faults.js";
import { FUNCTION, type OptionType } from "./options.js";

/** Finds the policy of a request's tenant. `host` is in lower case, with no port or final dot. */
export type FindPolicy<R> = RequestHook<R, Policy | PromiseLike<Policy>, [host: string]> & {
  /** @internal Set where every host gets the same site, so that no client can ask for another tenant's. */
  readonly isOneSite?: boolean;
};

/** A config, a ready policy, or a function that finds the policy of a request's tenant. */
export type PolicySource<R> = RobotsConfig | Policy | FindPolicy<R>;

export interface SourceOptions<R> {
  /** Defaults to `ROBOTS_ENV`. With neither, each request's host chooses. */
  readonly environment?: string | undefined;
  /** Replaces the framework's idea of the request's host. */
  readonly host?: RequestHook<R, string | null | undefined> | undefined;
  /** Hears of each failing function, store or resolver. By default, faults go to the console. */
  readonly onError?: OnError | undefined;
}

export const SOURCE_OPTIONS: Readonly<Record<keyof SourceOptions<never>, OptionType>> = {
  environment: { accepts: (value) => typeof value === "string", wanted: "a name" },
  host: FUNCTION,
  onError: FUNCTION,
};

/** Pages wait for the tenant function too, so it must not hold them for long. */
export const LOOKUP_DEADLINE_MS = 2000;

/** `robots` and `guard` share one call of a tenant function for each request. */
const lookUps = new WeakMap<object, WeakMap<object, { found: MaybePromise<Policy | undefined> }>>();

/** They usually get the same site too, which needs warning of only once. */
const warnedOf = new WeakSet<Site>();

/** What a handler asks of its source. `site` is missing if a function finds each request's. */
export function openSource<R>(
  source: PolicySource<R>,
  { environment, host, onError }: SourceOptions<R>,
  reader: RequestReader<R>,
) {
  const report = createReporter("policy", onError);
  const hostOf = (request: R): string | undefined => (host ?? reader.host)(request) ?? undefined;
  const choose = (site: Site, request: R): Policy =>
    site.forRequest(hostOf(request), (name) => reader.header(request, name));

  if (typeof source !== "function") {
    const site = startSite(source, environment, reader.hasWarned);
    return { site, hostOf, find: (request: R) => attempt(() => choose(site, request), report) };
  }

  const byRequest = ensure(lookUps, source, () => new WeakMap());
  const lookUp = (request: R) => {
    const given = source(request, bareHost(hostOf(request) ?? ""));
    return andThen(withDeadline(given, LOOKUP_DEADLINE_MS), requirePolicy);
  };

  /** Gives `undefined` if the function fails, which has then been reported. */
  function find(request: R): MaybePromise<Policy | undefined> {
    const { found } = ensure(byRequest, Object(request), () => ({
      found: attempt(() => lookUp(request), report),
    }));
    return andThen(
      found,
      (policy) => policy && attempt(() => choose(policy.site.only(environment), request), report),
    );
  }

  return { site: undefined, hostOf, find };
}

function startSite(source: RobotsConfig | Policy, environment?: string, hasWarned = false): Site {
  const whole = isPolicy(source) ? source.site : siteOf(source);
  // `compile` has already given a policy the environment of ROBOTS_ENV.
  const site = whole.only(isPolicy(source) ? environment : pinnedEnvironment(environment));
  if (!hasWarned && !warnedOf.has(whole)) {
    warnedOf.add(whole);
    for (const warning of site.warnings) warn(formatDiagnostic(warning));
  }
  return site;
}

function requirePolicy(found: unknown): Policy {
  if (isPolicy(found)) return found;
  throw new TypeError(
    `The function returned ${show(found)}. Return the result of compile() or parse().`,
  );
}
