import { countBelow, groupBy } from "../collections.js";
import type { Provenance, Rule } from "./document.js";
import { type Pattern, patternsOf } from "./pattern.js";

/** Finds the few patterns, among those of many rules of one type, that can share a path with another. */
export class PatternIndex {
  readonly #byHead: ReadonlyMap<string, readonly Pattern[]>;
  readonly #heads: readonly string[];

  constructor(rules: readonly Rule<Provenance>[], type: Rule["type"]) {
    const patterns = rules.filter((rule) => rule.type === type).flatMap(patternsOf);
    this.#byHead = groupBy(patterns, ({ head }) => head);
    this.#heads = [...this.#byHead.keys()].sort();
  }

  /** Those whose head starts with this pattern's, or the reverse. */
  near({ head }: Pattern): Pattern[] {
    const shorter = Array.from(head, (_, length) => head.slice(0, length));
    const [start, end] = [head, `${head}\uffff`].map((each) => countBelow(this.#heads, each));
    const longer = this.#heads.slice(start, end);
    return [...shorter, ...longer].flatMap((each) => this.#byHead.get(each) ?? []);
  }
}
