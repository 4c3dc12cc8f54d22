import { uniqueBy } from "../collections.js";
import {
  configError,
  type Diagnostic,
  formatDiagnostic,
  RobotsConfigError,
} from "../diagnostic.js";
import { show, suggest } from "../wording.js";
import type { Environment } from "./environment.js";
import { HostTable } from "./hosts.js";
import { Policy } from "./policy.js";

/** All that a crawler can meet: the environments, and which host gets which. */
export class Site {
  /** The first is `main`. */
  readonly policies: readonly Policy[];
  /** What an unknown host gets: production, or else the one environment that was chosen. */
  readonly main: Policy;
  readonly #hosts: HostTable<Policy>;

  constructor(main: Environment, others: readonly Environment[] = []) {
    this.main = new Policy(main, this);
    const variants = others.map((environment) => new Policy(environment, this));
    this.policies = [this.main, ...variants];
    this.#hosts = new HostTable(this.main, variants);
  }

  /** What the config says that is valid, but probably not meant. */
  get warnings(): Diagnostic[] {
    return uniqueBy(
      this.policies.flatMap(({ trace }) => trace?.warnings ?? []),
      formatDiagnostic,
    );
  }

  /** Takes a Host header as it was sent. */
  forHost(host: string | undefined): Policy {
    return this.#hosts.find(host ?? "");
  }

  /** @throws {RobotsConfigError} if there is no such environment. */
  named(name: string): Policy {
    const policy = this.policies.find(({ environment }) => environment === name);
    if (policy) return policy;
    const names = this.policies.map(({ environment }) => environment);
    const message = `The environment option or ROBOTS_ENV asks for ${show(name)}, which the config does not define. ${suggest(name, names)}`;
    throw new RobotsConfigError([configError("unknown-environment", message)]);
  }

  /** A site that gives every host this one environment. */
  only(name: string): Site {
    const policy = this.named(name);
    return new Site({ ...policy, name, document: policy });
  }
}
