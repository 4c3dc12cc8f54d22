import { uniqueBy } from "../../collections.js";
import { GAP } from "../../robotstxt/example-path.js";
import { readPattern } from "../../robotstxt/pattern.js";
import { twinOf } from "../../site/hosts.js";
import type { Policy } from "../../site/policy.js";
import type { Site } from "../../site/site.js";
import type { Budget } from "./budget.js";
import type { SettingChange } from "./change.js";
import { overlaps } from "./overlaps.js";

/** A catch-all hides only public hosts, so each gap is filled as a public name and as a private one. */
const FILLERS = ["x", "x.example", GAP, `${GAP}.xn--0`];

/** The environments that only one side has, and the hosts that get another environment. */
export function environmentChanges(before: Site, after: Site, budget: Budget): SettingChange[] {
  const onlyIn = (site: Site, other: Site): string[] =>
    site.policies
      .filter(({ environment }) => !other.policies.some((each) => each.environment === environment))
      .map((policy) => `environment ${describe(policy)}`);
  const scope = { kind: "environment", agents: [], environments: [] } as const;
  return [
    ...onlyIn(before, after).map((text) => ({ ...scope, before: text, after: undefined })),
    ...onlyIn(after, before).map((text) => ({ ...scope, before: undefined, after: text })),
    ...hostChanges(before, after, budget),
  ];
}

/** As with rules, the winner on each side decides a host: a name, its twin, or two patterns. */
function hostChanges(before: Site, after: Site, budget: Budget): SettingChange[] {
  const [old, current] = [hostsOf(before), hostsOf(after)];
  const written = [...new Set([...current, ...old])];
  const isPattern = (host: string): boolean => host.includes("*");
  const standInsOf = (...hosts: string[]): string[] => [
    ...overlaps(
      hosts.map((host) => readPattern(`${host}$`)),
      budget,
    ),
  ];
  const implied = [
    ...written.filter((host) => !isPattern(host)).map(twinOf),
    ...old
      .filter(isPattern)
      .flatMap((a) => current.filter(isPattern).flatMap((b) => standInsOf(a, b))),
  ];

  const movesOf = (standIn: string) =>
    FILLERS.map((filler) => standIn.replaceAll(GAP, filler)).flatMap((at) => {
      const [from, to] = [before.forHost(at), after.forHost(at)];
      const route = JSON.stringify([from.environment, to.environment]);
      const host = standIn.replaceAll(GAP, "*");
      return from.environment === to.environment ? [] : [{ host, at, from, to, route }];
    });
  const moves = written.flatMap((host) => movesOf(host.replaceAll("*", GAP)));
  const shown = new Set(moves.map(({ route }) => route));
  const others = implied.flatMap(movesOf).filter(({ route }) => !shown.has(route));
  return uniqueBy([...moves, ...others], ({ host, route }) => host + route).map(
    ({ host, at, from, to }) => ({
      kind: "host",
      agents: [],
      environments: [],
      before: `${host} gets ${describe(from)}`,
      after: `${host} gets ${describe(to)}`,
      at,
    }),
  );
}

function hostsOf({ policies }: Site): string[] {
  return policies.flatMap(({ hosts }) => hosts);
}

function describe({ environment, hide }: Policy): string {
  return hide ? `${environment} (hide: ${hide})` : environment;
}
