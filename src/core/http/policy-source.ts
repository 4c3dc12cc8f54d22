import { andThen, attempt, type MaybePromise, withDeadline } from "../async.js";
import { ensure } from "../collections.js";
import type { RobotsConfig } from "../config/schema/types.js";
import { bareHost } from "../site/hosts.js";
import { isPolicy, type Policy } from "../site/policy.js";
import type { Site } from "../site/site.js";
import { show } from "../wording.js";
import type { RequestHook, RequestReader } from "./exchange.js";
import { createReporter, type OnError } from "./faults.js";
import { FUNCTION, type OptionType } from "./options.js";
import { startSite } from "./start-site.js";

/** Finds the policy of a request's tenant. `host` is in lower case, with no port or final dot. */
type FindPolicy<R> = RequestHook<R, Policy | PromiseLike<Policy>, [host: string]>;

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
  /** What the Host header alone leads to, given what `find` gave. Missing if that may be another tenant. */
  byHostHeader(request: R, found: Policy): Policy | undefined;
}

/** Pages wait for the tenant function too, so it must not hold them for long. */
const LOOKUP_DEADLINE_MS = 2000;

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

  /** A framework takes the host from no header but these two. The option may read any. */
  function isForwarded(request: R): boolean {
    if (options.host) return true;
    const forwarded = reader.header(request, "x-forwarded-host");
    return forwarded !== undefined && forwarded !== reader.header(request, "host");
  }

  if (typeof source !== "function") {
    const site = startSite(source, environment, reader.hasWarned);
    return {
      site,
      hostOf,
      find: (request) => attempt(() => site.forHost(hostOf(request)), report),
      byHostHeader: (request, found) =>
        isForwarded(request) ? site.forHost(reader.header(request, "host")) : found,
    };
  }

  const byRequest = ensure(lookUps, source, () => new WeakMap());
  const lookUp = (request: R) =>
    andThen(
      withDeadline(source(request, bareHost(hostOf(request) ?? "")), LOOKUP_DEADLINE_MS),
      requirePolicy,
    );
  const choose = ({ site }: Policy, request: R): Policy =>
    environment ? site.named(environment) : site.forHost(hostOf(request));
  return {
    site: undefined,
    hostOf,
    find(request) {
      const { found } = ensure(byRequest, Object(request), () => ({
        found: attempt(() => lookUp(request), report),
      }));
      return andThen(found, (policy) => policy && attempt(() => choose(policy, request), report));
    },
    byHostHeader: (request, found) => (isForwarded(request) ? undefined : found),
  };
}

function requirePolicy(found: unknown): Policy {
  if (isPolicy(found)) return found;
  throw new TypeError(
    `The function returned ${show(found)}. Return the result of compile() or parse().`,
  );
}
