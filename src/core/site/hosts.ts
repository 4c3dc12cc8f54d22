import { partition } from "../collections.js";
import { matchesPattern, type Pattern, readPattern } from "../robotstxt/pattern.js";
import type { Environment } from "./environment.js";
import { bareHost, isPublicHost } from "./public-host.js";
import { noHeader } from "./visit.js";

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

/** The hosts that a request says it was sent to first (RFC 7239 §5.3). Any client can write them. */
export function forwardedHosts(header: (name: string) => string | undefined): string[] {
  const listed = header("x-forwarded-host")?.match(/[^\s,]+/g) ?? [];
  const named = header("forwarded")?.match(/(?<=(?:^|[\s;,])host="?)[^\s;,"]+/gi) ?? [];
  return [...listed, ...named];
}

type Hosted = Pick<Environment, "hosts" | "origin" | "hide">;

export interface HostPattern<T> {
  /** As `hostPattern` gives it. */
  readonly text: string;
  readonly pattern: Pattern;
  readonly environment: T;
}

/** Finds an environment by host: an exact name first, then the pattern that spells out the most. */
export class HostTable<T extends Hosted> {
  /** The exact names, written or taken from an `origin`. */
  readonly names = new Map<string, T>();
  /** In the order in which they are tried. */
  readonly patterns: HostPattern<T>[] = [];

  constructor(
    readonly production: T,
    ...others: readonly T[]
  ) {
    for (const environment of [production, ...others]) {
      for (const text of environment.hosts) {
        if (!text.includes("*")) this.names.set(text, environment);
        else this.patterns.push({ text, pattern: readPattern(`${text}$`), environment });
      }
    }
    const spelled = ({ text }: HostPattern<T>): number => text.replaceAll("*", "").length;
    this.patterns.sort((a, b) => spelled(b) - spelled(a));
    const [hidden, visible] = partition(others, ({ hide }) => hide);
    // Where two share an origin, the visible one gets its host.
    for (const environment of visible) this.#addOrigin(environment);
    // Where production has no origin, a hidden environment's may well be meant as production's.
    const certain = hidden.filter(({ hosts }) => production.origin || hosts.length === 0);
    for (const environment of certain) this.#addOrigin(environment);
  }

  /**
   * Takes a Host header as it was sent. A host that nothing names gets production.
   *
   * A CDN may send production's requests under its platform's name, which previews share. So a
   * forwarded host can make a hidden request visible, trusted or not: a forged one gains only an
   * untagged page for its sender.
   */
  find(hostHeader: string, header = noHeader): T {
    const own = this.names.get(hostHeader) ?? this.#match(bareHost(hostHeader)) ?? this.production;
    if (!own.hide) return own;
    const forwarded = forwardedHosts(header).map((each) => this.findNamed(each));
    return forwarded.find((each) => each && !each.hide) ?? own;
  }

  /** The environment of a host that is named: exactly, by a pattern, or as a visible name's twin. */
  findNamed(hostHeader: string): T | undefined {
    const host = bareHost(hostHeader);
    return this.#match(host) ?? (this.#visibleTwin(host) && this.production);
  }

  #match(host: string): T | undefined {
    return (
      this.names.get(host) ??
      this.patterns.find(
        (each) => matchesPattern(each.pattern, host) && !this.#hidesByAccident(each, host),
      )?.environment
    );
  }

  /** Production also answers as its `www` twin, and under whatever name a proxy gives its upstream. */
  #hidesByAccident({ environment, text }: HostPattern<T>, host: string): boolean {
    if (!environment.hide) return false;
    return this.#visibleTwin(host) !== undefined || (isCatchAll(text) && !isPublicHost(host));
  }

  #visibleTwin(host: string): T | undefined {
    const twin = this.names.get(twinOf(host));
    return twin?.hide ? undefined : twin;
  }

  /** A private origin names nothing, since a proxy may well call production `localhost` too. */
  #addOrigin(environment: T): void {
    const host = environment.origin && hostPattern(new URL(environment.origin).host);
    if (!host || !isPublicHost(host)) return;
    const twin = this.#visibleTwin(host);
    const belongsToTwin = twin === this.production || (twin && environment.hide);
    if (!this.names.has(host) && !belongsToTwin) this.names.set(host, environment);
    if (this.names.get(host) === environment && !this.names.has(twinOf(host))) {
      this.names.set(twinOf(host), environment);
    }
  }
}
