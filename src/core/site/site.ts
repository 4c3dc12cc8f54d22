import type { DiagnosticCode } from "../codes.js";
import { type ConfigPath, configError, type Diagnostic, RobotsConfigError } from "../diagnostic.js";
import { mergeRepeats } from "../repeats.js";
import { parseUrl } from "../url.js";
import { show, suggest } from "../wording.js";
import type { Environment } from "./environment.js";
import { HostTable } from "./hosts.js";
import { noHeader } from "./visit.js";

/** What a config says of the site as a whole. */
export interface SiteTrace {
  /** What is valid but probably not meant: in all environments, or in the pinned one. */
  findWarnings(pinned: string | undefined): Diagnostic[];
  /** Those of the warnings that are about `expect`. */
  readonly brokenExpectations: readonly Diagnostic[];
  /** Each `accept`, with the part of the config that it speaks for. */
  readonly accepted: readonly { readonly code: DiagnosticCode; readonly scope: ConfigPath }[];
}

const NO_CONFIG: SiteTrace = { findWarnings: () => [], brokenExpectations: [], accepted: [] };

/** All that a crawler can meet: the environments, and which host gets which. */
export class Site {
  /** The first is `production`. */
  readonly environments: readonly Environment[];
  readonly hosts: HostTable<Environment>;

  constructor(
    readonly production: Environment,
    others: readonly Environment[] = [],
    readonly trace: SiteTrace = NO_CONFIG,
  ) {
    this.environments = [production, ...others];
    this.hosts = new HostTable(production, ...others);
  }

  /**
   * The one place that picks an environment: the pinned one, else the host's, else production.
   *
   * @param pinned As `pinnedEnvironment` gives it.
   * @param host A Host header as it was sent.
   * @throws {RobotsConfigError} if the site lacks the pinned environment.
   */
  choose(pinned: string | undefined, host?: string, header = noHeader): Environment {
    if (pinned) return this.environments.find(({ name }) => name === pinned) ?? this.#lacks(pinned);
    return host === undefined ? this.production : this.hosts.find(host, header);
  }

  /** The same by the host of a whole URL. A path has none. */
  chooseByUrl(pinned: string | undefined, url: string): Environment {
    const hasSay = url[0] !== "/" && this.environments.length > 1;
    return this.choose(pinned, hasSay ? parseUrl(url)?.host : undefined);
  }

  /** The warnings to print. They are worked out on each call, since a tenant's are never asked for. */
  warnings(pinned?: string): Diagnostic[] {
    return mergeRepeats(this.trace.findWarnings(pinned).filter((each) => !this.accepts(each)));
  }

  /** Whether the config's `accept` silences a finding. */
  accepts({ code, severity, path = [] }: Diagnostic): boolean {
    const isAccepted = this.trace.accepted.some(
      (each) => each.code === code && each.scope.every((step, index) => step === path[index]),
    );
    return isAccepted && severity !== "error";
  }

  #lacks(name: string): never {
    const names = this.environments.map((each) => each.name);
    const message = `The environment option or ROBOTS_ENV asks for ${show(name)}, which the config does not define. ${suggest(name, names)}`;
    throw new RobotsConfigError([configError("unknown-environment", message)]);
  }
}

/** The one environment that every request gets, if the app or its deployment names one. */
export function pinnedEnvironment(option?: string): string | undefined {
  try {
    return option || process.env.ROBOTS_ENV || undefined;
  } catch {
    // A Worker has no `process`, and Deno throws without --allow-env.
    return undefined;
  }
}
