import { andThen, attempt, type MaybePromise, withDeadline } from "../async.js";
import { ensure } from "../collections.js";
import type { RobotsConfig } from "../config/schema/types.js";
import { isRobotsPath } from "../robotstxt/path.js";
import { bareHost } from "../site/hosts.js";
import { isPolicy, type Policy } from "../site/policy.js";
import type { Site } from "../site/site.js";
import { isNoindex } from "../site/tags.js";
import { show } from "../wording.js";
import { cachingOf } from "./caching.js";
import type { Caching, RequestHook, RequestReader } from "./exchange.js";
import { createReporter, type OnError } from "./faults.js";
import { FUNCTION, type OptionType } from "./options.js";
import { startSite } from "./start-site.js";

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

export interface Policies<R> {
  /** Missing if a function finds each request's site. */
  readonly site: Site | undefined;
  /** Gives `undefined` if the function fails, which has then been reported. */
  find(request: R): MaybePromise<Policy | undefined>;
  hostOf(request: R): string | undefined;
  /** How a shared cache may keep the response to a request, given what `find` gave. */
  cachingOf(request: R, found: Policy, target: string): Caching | undefined;
}

/** Pages wait for the tenant function too, so it must not hold them for long. */
export const LOOKUP_DEADLINE_MS = 2000;

/** `robots` and `guard` share one call of a tenant function for each request. */
const lookUps = new WeakMap<object, WeakMap<object, { found: MaybePromise<Policy | undefined> }>>();

export function openSource<R>(
  source: PolicySource<R>,
  options: SourceOptions<R>,
  reader: RequestReader<R>,
): Policies<R> {
  const { environment, host = reader.host } = options;
  const report = createReporter(options.onError)("policy");
  const hostOf = (request: R): string | undefined => host(request) ?? undefined;

  const isOneSite = typeof source !== "function" || source.isOneSite;
  const choose = (site: Site, request: R): Policy =>
    site.forRequest(hostOf(request), (name) => reader.header(request, name));

  /** A framework takes the host from no header but these two. The option may read any. */
  function isForwarded(request: R): boolean {
    if (options.host) return true;
    const forwarded = reader.header(request, "x-forwarded-host");
    return forwarded !== undefined && forwarded !== reader.header(request, "host");
  }

  function cachingFor(request: R, policy: Policy, target: string): Caching | undefined {
    if (!isForwarded(request) && !reader.header(request, "forwarded"))
      return cachingOf(target, policy);
    const hides = () =>
      isRobotsPath(target) || policy.tags.at(target).some(({ values }) => isNoindex(values));
    // The Host header may be another tenant's.
    if (!isOneSite && isForwarded(request) && hides()) return "never";
    const { site } = policy;
    const byFramework = site.forHost(hostOf(request));
    return cachingOf(target, policy, site.forHost(reader.header(request, "host")), byFramework);
  }

  if (typeof source !== "function") {
    const site = startSite(source, environment, reader.hasWarned);
    const find = (request: R) => attempt(() => choose(site, request), report);
    return { site, hostOf, find, cachingOf: cachingFor };
  }

  const byRequest = ensure(lookUps, source, () => new WeakMap());
  const lookUp = (request: R) =>
    andThen(
      withDeadline(source(request, bareHost(hostOf(request) ?? "")), LOOKUP_DEADLINE_MS),
      requirePolicy,
    );
  return {
    site: undefined,
    hostOf,
    cachingOf: cachingFor,
    find(request) {
      const { found } = ensure(byRequest, Object(request), () => ({
        found: attempt(() => lookUp(request), report),
      }));
      return andThen(
        found,
        (policy) => policy && attempt(() => choose(policy.site.only(environment), request), report),
      );
    },
  };
}

function requirePolicy(found: unknown): Policy {
  if (isPolicy(found)) return found;
  throw new TypeError(
    `The function returned ${show(found)}. Return the result of compile() or parse().`,
  );
}
