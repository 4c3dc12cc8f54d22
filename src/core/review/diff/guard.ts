import { readClient } from "../../bots/identify.js";
import type { Budget } from "../../budget.js";
import { overlaps, realPath } from "../../robotstxt/overlaps.js";
import { comparablePath } from "../../robotstxt/path.js";
import { patternsOf, readPattern } from "../../robotstxt/pattern.js";
import { isWrittenFor } from "../../site/binding.js";
import { decide } from "../../site/decision.js";
import type { Environment } from "../../site/environment.js";
import { noHeader } from "../../site/visit.js";
import type { SettingChange } from "./change.js";

type GuardChange = Pick<SettingChange, "before" | "after" | "at">;

/** The guard tells these folders apart, since `*` binds nobody in the second. */
const FOLDERS = ["/", "/.well-known/"].map(readPattern);

/**
 * What the guard does otherwise to a bot, where both files say the same to it. That follows from
 * whom a group was written for, which only a config shows.
 */
export function guardChanges(
  sides: readonly [before: Environment, after: Environment],
  name: string,
  hasAccessChange: boolean,
  budget: Budget,
): GuardChange[] {
  // Some names, such as Yeti, count only in a header that has an address too.
  const client = readClient(name) ?? readClient(`${name}/1.0 (+https://bot.example)`);
  if (!client) return [];
  const sections = sides.map(({ index }) => index.follow(index.keyOfClient(client)));
  const rulings = (method: string, target: string) =>
    sides.map((environment) => decide(environment, { client, method, target, header: noHeader }));

  function findRefusal(): GuardChange[] {
    const [was, is] = sides.map(({ binding }, at) => isWrittenFor(sections[at], "rules", binding));
    // A crawler is refused what the file closes to it, so its access change has said it all.
    if (was === is || (hasAccessChange && client?.isCrawler)) return [];
    const closed = sections[1]?.ruleSet.rules.filter(({ type }) => type === "disallow") ?? [];
    const standIns = closed
      .flatMap(patternsOf)
      .flatMap((pattern) => FOLDERS.flatMap((folder) => [...overlaps([folder, pattern], budget)]));
    for (const method of ["GET", "POST"]) {
      const differs = (path: string): boolean =>
        sections.every((section) => section?.ruleSet.matchComparable(path)?.type === "disallow") &&
        rulings(method, path).filter(({ rule }) => rule).length === 1;
      const found = standIns.find(differs);
      if (!found) continue;
      const [before, after] = [was, is].map(
        (binds) => `the guard ${binds ? "refuses" : "passes"} a ${method} of a closed path`,
      );
      return [{ before, after, at: realPath(found, (path) => differs(comparablePath(path))) }];
    }
    return [];
  }

  const [before, after] = rulings("GET", "/").map(({ enforcedDelay }) =>
    enforcedDelay ? `pacing enforces a delay of ${enforcedDelay} s` : "pacing enforces no delay",
  );
  const isRepaced = before !== after && sections[0]?.crawlDelay === sections[1]?.crawlDelay;
  return [...findRefusal(), ...(isRepaced ? [{ before, after }] : [])];
}
