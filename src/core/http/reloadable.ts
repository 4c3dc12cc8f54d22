import { createLRU } from "lru.min";
import { andThen, attempt, type MaybePromise, withDeadline } from "../async.js";
import { compileSite } from "../config/compile/compile.js";
import type { RobotsConfig } from "../config/schema/types.js";
import { formatDiagnostic, RobotsConfigError } from "../diagnostic.js";
import { pinnedEnvironment } from "../site/environment.js";
import type { Policy } from "../site/policy.js";
import { show } from "../wording.js";
import { isWithin } from "./clock.js";
import { createLog, warn } from "./faults.js";
import { checkOptions, FUNCTION, invalidOptions, MILLISECONDS } from "./options.js";
import { type FindPolicy, LOOKUP_DEADLINE_MS } from "./policy-source.js";

export interface ReloadOptions {
  /** The milliseconds after which a request starts another load. Defaults to a minute. */
  readonly refreshInterval?: number | undefined;
  /** Loads a config for each host. `load` then gives nothing for a host that is no tenant's. */
  readonly perHost?: boolean | undefined;
  /** Hears of each load that was not used, and with `perHost` its host. The default is the console. */
  readonly onError?: ((error: unknown, host: string) => unknown) | undefined;
}

type Loaded = RobotsConfig | null | undefined;

/** What is known of one host, or of the whole site. */
interface Entry {
  /** The last good config's policy, its JSON, and the number of the load that gave it. */
  good?: { readonly policy: Policy; readonly json: string; readonly load: number };
  loading?: Promise<void> | undefined;
  /** No load starts within `milliseconds` of `since`. */
  pause?: { readonly since: number; readonly milliseconds: number };
}

const MOST_TENANTS = 5000;
const MOST_UNKNOWN_HOSTS = 10_000;
/** RFC 1035 §2.3.4 */
const LONGEST_HOST = 253;
/** While there is no good config, a failed load is tried again this soon. */
const RETRY_MS = 1000;

/**
 * A source for `robots` and `guard` whose config comes from a database or a CMS. A load that fails,
 * is invalid, breaks its `expect` or closes production leaves the last good config in place.
 *
 * @example
 * const source = reloadable(() => cms.get("robots"));
 * app.use(robots(source), guard(source));
 */
export function reloadable(
  load: (host: string) => Loaded | PromiseLike<Loaded>,
  options: ReloadOptions = {},
): FindPolicy<unknown> {
  if (typeof load !== "function") {
    throw invalidOptions(`reloadable takes a function that gives a config, not ${show(load)}.`);
  }
  checkOptions(options, {
    refreshInterval: MILLISECONDS,
    perHost: { accepts: (value) => typeof value === "boolean", wanted: "true or false" },
    onError: FUNCTION,
  });
  const log = createLog("A config was not loaded, and any earlier one stays in place");
  const { refreshInterval = 60_000, perHost = false, onError = log } = options;
  // Clients choose the host, so those without a config have a cache of their own to fill.
  const tenants = createLRU<string, Entry>({ max: MOST_TENANTS });
  const unknown = createLRU<string, Entry>({ max: MOST_UNKNOWN_HOSTS });
  let loads = 0;

  async function loadInto(entry: Entry, host: string): Promise<void> {
    const number = ++loads;
    const config = await load(host);
    const { good } = entry;
    // A load that hung may end after a later one.
    if (good ? good.load > number : perHost && !config) return;
    const json = JSON.stringify(config);
    const policy = good && good.json === json ? good.policy : compileUnattended(config ?? {});
    if (policy !== good?.policy && !perHost) {
      for (const warning of policy.site.warnings) warn(formatDiagnostic(warning));
    }
    entry.good = { policy, json, load: number };
    unknown.delete(host);
    tenants.set(host, entry);
  }

  async function refresh(entry: Entry, host: string): Promise<void> {
    // A Worker drops work that outlives its request, so the next load cannot wait for this one's end.
    entry.pause = { since: Date.now(), milliseconds: LOOKUP_DEADLINE_MS };
    let milliseconds = refreshInterval;
    try {
      await withDeadline(loadInto(entry, host), LOOKUP_DEADLINE_MS, true);
    } catch (failure) {
      if (!entry.good) milliseconds = Math.min(refreshInterval, RETRY_MS);
      void attempt(() => onError(failure, host), log);
    }
    entry.pause = { since: Date.now(), milliseconds };
    entry.loading = undefined;
  }

  function find(_request: unknown, requestHost: string): MaybePromise<Policy> {
    const host = perHost ? requestHost : "";
    const entry = tenants.get(host) ?? unknown.get(host) ?? {};
    const isPaused = entry.pause && isWithin(entry.pause.milliseconds, entry.pause.since);
    if (!isPaused && host.length <= LONGEST_HOST) {
      if (!entry.good) unknown.set(host, entry);
      entry.loading = refresh(entry, host);
    }
    if (entry.good) return entry.good.policy;
    return andThen(entry.loading, () => {
      if (entry.good) return entry.good.policy;
      throw new Error(`No config has been loaded${host && ` for ${show(host)}`}.`);
    });
  }

  return Object.assign(find, { isOneSite: !perHost });
}

/** At start-up these two only warn, since somebody is there to read it. Nobody watches a reload. */
function compileUnattended(config: RobotsConfig): Policy {
  const site = compileSite(config);
  const closing = site.main.trace?.warnings.filter(({ code }) => code === "site-closed") ?? [];
  const broken = site.warnings.filter(({ code }) => code === "broken-expectation");
  const problems = [...closing, ...broken].filter((each) => !site.accepts(each));
  if (problems.length > 0) throw new RobotsConfigError(problems);
  return site.only(pinnedEnvironment()).main;
}
