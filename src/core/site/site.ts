import type { DiagnosticCode } from "../codes.js";
import { ensure, uniqueBy } from "../collections.js";
import {
  type ConfigPath,
  configError,
  type Diagnostic,
  formatDiagnostic,
  RobotsConfigError,
} from "../diagnostic.js";
import { parseUrl } from "../url.js";
import { show, suggest } from "../wording.js";
import type { Environment } from "./environment.js";
import { forwardedHosts, HostTable } from "./hosts.js";
import { Policy } from "./policy.js";

/** What a config says of the site as a whole. */
export interface SiteTrace {
  readonly warnings: readonly Diagnostic[];
  /** Each `accept`, with the part of the config that it speaks for. */
  readonly accepted: readonly { readonly code: DiagnosticCode; readonly scope: ConfigPath }[];
}

/** All that a crawler can meet: the environments, and which host gets which. */
export class Site {
  /** The first is `main`. */
  readonly policies: readonly Policy[];
  /** What an unknown host gets: production, or else the one environment that was chosen. */
  readonly main: Policy;
  /** @internal */
  readonly hosts: HostTable<Policy>;
  readonly #pinned = new Map<string, Site>();

  constructor(
    main: Environment,
    others: readonly Environment[] = [],
    private readonly trace: SiteTrace = { warnings: [], accepted: [] },
  ) {
    this.main = new Policy(main, this);
    const variants = others.map((environment) => new Policy(environment, this));
    this.policies = [this.main, ...variants];
    this.hosts = new HostTable(this.main, variants);
  }

  /** What the config says that is valid, but probably not meant, whether or not it is accepted. */
  get allWarnings(): Diagnostic[] {
    const own = this.policies.flatMap(({ trace }) => trace?.warnings ?? []);
    return uniqueBy([...own, ...this.trace.warnings], formatDiagnostic);
  }

  /** The warnings to print. */
  get warnings(): Diagnostic[] {
    return this.allWarnings.filter((warning) => !this.accepts(warning));
  }

  /** Whether the config's `accept` silences a finding. */
  accepts({ code, severity, path = [] }: Diagnostic): boolean {
    const isAccepted = this.trace.accepted.some(
      (each) => each.code === code && each.scope.every((step, index) => step === path[index]),
    );
    return isAccepted && severity !== "error";
  }

  /** Takes a Host header as it was sent. */
  forHost(host: string | undefined): Policy {
    return this.hosts.find(host ?? "");
  }

  /**
   * A CDN may send production's requests under its platform's name, which previews share. So a
   * forwarded host can make a hidden request visible, trusted or not: a forged one gains only an
   * untagged page for its sender.
   *
   * @param header Takes a name in lower case.
   */
  forRequest(host: string | undefined, header: (name: string) => string | undefined): Policy {
    const policy = this.forHost(host);
    if (!policy.hide) return policy;
    const named = forwardedHosts(header).map((each) => this.hosts.findNamed(each));
    return named.find((each) => each && !each.hide) ?? policy;
  }

  /** The environment that a whole URL's host picks. A path picks none. */
  forUrl(url: string): Policy | undefined {
    if (this.policies.length === 1) return this.main;
    const host = url[0] === "/" ? undefined : parseUrl(url)?.host;
    return host ? this.forHost(host) : undefined;
  }

  /** @throws {RobotsConfigError} if there is no such environment. */
  named(name: string): Policy {
    const policy = this.policies.find(({ environment }) => environment === name);
    if (policy) return policy;
    const names = this.policies.map(({ environment }) => environment);
    const message = `The environment option or ROBOTS_ENV asks for ${show(name)}, which the config does not define. ${suggest(name, names)}`;
    throw new RobotsConfigError([configError("unknown-environment", message)]);
  }

  /** A site that gives every host this one environment. Without a name, it is this site. */
  only(name: string | undefined): Site {
    if (!name) return this;
    return ensure(this.#pinned, name, () => {
      const policy = this.named(name);
      // No host chooses here, so a catch-all can do no harm.
      const warnings = this.trace.warnings.filter(
        ({ code, path = [] }) =>
          code !== "hidden-catch-all" && (path[0] !== "environments" || path[1] === name),
      );
      const environment = { ...policy, name, document: policy, index: policy.index };
      return new Site(environment, [], { ...this.trace, warnings });
    });
  }
}
