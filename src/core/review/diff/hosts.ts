import { uniqueBy } from "../../collections.js";
import type { Budget } from "../../config/compile/budget.js";
import { GAP } from "../../robotstxt/example-path.js";
import { twinOf } from "../../site/hosts.js";
import type { Policy } from "../../site/policy.js";
import type { Site } from "../../site/site.js";
import type { SettingChange } from "./change.js";
import { overlaps } from "./overlaps.js";
import { lineChanges } from "./settings.js";

/** A catch-all hides only public hosts, so each gap is filled as a public name and as a private one. */
const FILLERS = ["x", "x.example", GAP, `${GAP}.xn--0`];

/** The environments that only one side has, and the hosts that get another environment. */
export function environmentChanges(before: Site, after: Site, budget: Budget): SettingChange[] {
  const onlyIn = (site: Site, other: Site): string[] =>
    site.policies
      .filter(({ environment }) => !other.policies.some((each) => each.environment === environment))
      .map((policy) => `environment ${describe(policy)}`);
  return [
    ...lineChanges("environment", [], onlyIn(before, after), onlyIn(after, before)),
    ...hostChanges(before, after, budget),
  ].map((change) => ({ ...change, environments: [] }));
}

/** As with rules, the winner on each side decides a host: a name, its twin, or two patterns. */
function hostChanges(before: Site, after: Site, budget: Budget) {
  const sites = [after, before];
  const names = sites.flatMap(({ hosts }) => [...hosts.names.keys()]);
  const patterns = sites.flatMap(({ hosts }) => hosts.patterns);
  const written = [...names, ...patterns.map(({ text }) => text.replaceAll("*", GAP))];
  const shared = before.hosts.patterns.flatMap((a) =>
    after.hosts.patterns.flatMap((b) => [...overlaps([a.pattern, b.pattern], budget)]),
  );
  // As a forwarded host, a named one takes a request out of hiding, and an unknown one does not.
  const hides = sites.every(({ policies }) => policies.some(({ hide }) => hide));

  const movesOf = (standIn: string) =>
    FILLERS.map((filler) => standIn.replaceAll(GAP, filler)).flatMap((at) => {
      const stays = before.forHost(at).environment === after.forHost(at).environment;
      const isNamedAlike = !before.hosts.findNamed(at) === !after.hosts.findNamed(at);
      if (stays && (!hides || isNamedAlike)) return [];
      const [from, to] = [before, after].map((site) => {
        const isUnknown = stays && !site.hosts.findNamed(at);
        return describe(site.forHost(at)) + (isUnknown ? ", as an unknown host" : "");
      });
      const gets = `${standIn.replaceAll(GAP, "*")} gets`;
      return { route: `${from} ${to}`, before: `${gets} ${from}`, after: `${gets} ${to}`, at };
    });
  const moves = written.flatMap(movesOf);
  // A host that neither config spells out is shown only for a move that no written host makes.
  const shown = new Set(moves.map(({ route }) => route));
  const implied = [...names.map(twinOf), ...shared].flatMap(movesOf);
  const all = [...moves, ...implied.filter(({ route }) => !shown.has(route))];
  return uniqueBy(all, (move) => `${move.before} ${move.after}`).map(
    ({ route: _, ...move }) => ({ kind: "host", agents: [], ...move }) as const,
  );
}

function describe({ environment, hide }: Policy): string {
  return hide ? `${environment} (hide: ${hide})` : environment;
}
