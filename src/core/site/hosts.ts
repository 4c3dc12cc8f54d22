import { matchesPattern, type Pattern, readPattern } from "../robotstxt/pattern.js";
import type { Environment } from "./environment.js";
import { isPublicHost } from "./public-host.js";

/** A Host header, or a pattern for one, without its case, port and final dot. */
export function bareHost(host: string): string {
  return host.toLowerCase().replace(/\.?(?::\d*)?$/, "");
}

/** As `bareHost`, with an international name in the ASCII form that clients send. */
export function hostPattern(value: string): string {
  return bareHost(new URL(`http://${value}`).hostname).replaceAll("%2a", "*");
}

/** `*` or `*.*`, which spell out nothing of a name. */
export function isCatchAll(pattern: string): boolean {
  return /^[*.]+$/.test(pattern);
}

/** `www.shop.example` for `shop.example`, and the reverse. */
export function twinOf(host: string): string {
  return host.startsWith("www.") ? host.slice("www.".length) : `www.${host}`;
}

type Hosted = Pick<Environment, "hosts" | "hide">;

interface Wildcard<T> {
  readonly pattern: Pattern;
  /** How many of its characters are not `*`. */
  readonly spelled: number;
  readonly catchesAll: boolean;
  readonly environment: T;
}

/** Finds an environment by host: an exact name first, then the pattern that spells out the most. */
export class HostTable<T extends Hosted> {
  readonly #exact = new Map<string, T>();
  readonly #wildcards: Wildcard<T>[] = [];

  constructor(
    private readonly main: T,
    others: readonly T[],
  ) {
    for (const environment of [main, ...others]) {
      for (const host of environment.hosts) {
        const spelled = host.replaceAll("*", "").length;
        if (spelled === host.length) {
          this.#exact.set(host, environment);
        } else {
          const pattern = readPattern(`${host}$`);
          this.#wildcards.push({ pattern, spelled, catchesAll: isCatchAll(host), environment });
        }
      }
    }
    this.#wildcards.sort((a, b) => b.spelled - a.spelled);
  }

  find(hostHeader: string): T {
    return this.#exact.get(hostHeader) ?? this.#findBare(bareHost(hostHeader));
  }

  #findBare(host: string): T {
    return (
      this.#exact.get(host) ??
      this.#wildcards.find(
        (each) => matchesPattern(each.pattern, host) && !this.#hidesByAccident(each, host),
      )?.environment ??
      this.main
    );
  }

  /** Production also answers as its `www` twin, and under whatever name a proxy gives its upstream. */
  #hidesByAccident({ environment, catchesAll }: Wildcard<T>, host: string): boolean {
    if (!environment.hide) return false;
    const twin = this.#exact.get(twinOf(host));
    return (twin !== undefined && !twin.hide) || (catchesAll && !isPublicHost(host));
  }
}
