import type { Provenance, Rule } from "../../robotstxt/document.js";
import { Matcher } from "../../robotstxt/matcher.js";
import { comparablePath } from "../../robotstxt/path.js";
import { intersects, readPattern } from "../../robotstxt/pattern.js";

/**
 * The rules of a bot that a preset takes out of its family's group, as `bots: search` takes
 * YandexBot out of `Yandex`. They close whatever either of the two closes.
 */
export function withFamilyRules(
  preset: readonly Rule<Provenance>[],
  family: readonly Rule<Provenance>[],
): Rule<Provenance>[] {
  if (!family.some(({ type }) => type === "disallow")) return [...preset];
  return [...withoutReopening(preset, family), ...withoutReopening(family, preset)];
}

/** Leaves out each Allow that would beat a Disallow of the other side on a path that it closes. */
function withoutReopening(
  rules: readonly Rule<Provenance>[],
  others: readonly Rule<Provenance>[],
): Rule<Provenance>[] {
  const matcher = new Matcher(others);
  const closed = others
    .filter(({ type }) => type === "disallow")
    .map(({ path }) => readPattern(path));
  return rules.filter(({ type, path }) => {
    if (type === "disallow") return true;
    const pattern = readPattern(path);
    if (!path.includes("*"))
      return matcher.match(comparablePath(pattern.head))?.type !== "disallow";
    return (
      others.some((other) => other.type === type && other.path === path) ||
      !closed.some((other) => other.length <= pattern.length && intersects(other, pattern))
    );
  });
}
