import { ensure, uniqueBy } from "../../collections.js";

/** The multiples of this, less their whole part, fill the gaps between each other evenly. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
const MOST_SECTIONS = 1000;
const MOST_OF_A_SECTION = 50;
/** Of a sample, this share follows the size of the sections. The rest gives each section a turn. */
const PROPORTIONAL_SHARE = 0.4;
/** Pages that are in no folder make a section only if they are this many. */
const FEWEST_LOOSE_PAGES = 10;

/** Keeps some items of a list of any length. However many are taken, they are spread over all of it. */
export class Spread<T> {
  count = 0;
  #kept: { readonly key: number; readonly item: T }[] = [];

  constructor(private readonly most: number) {}

  add(item: T): this {
    const key = (this.count++ * GOLDEN_RATIO) % 1;
    // The smallest keys are kept, and few above this share can be among them.
    if (key * this.count < 3 * this.most) this.#kept.push({ key, item });
    if (this.#kept.length > 2 * this.most) this.#trim();
    return this;
  }

  get items(): T[] {
    return this.#trim().map(({ item }) => item);
  }

  #trim() {
    this.#kept = this.#kept.sort((a, b) => a.key - b.key).slice(0, this.most);
    return this.#kept;
  }
}

/** Takes one item of each in turn, the largest first. */
export function takeInTurn<T>(spreads: Iterable<Spread<T>>, most: number): T[] {
  const lists = [...spreads]
    .sort((a, b) => b.count - a.count)
    .slice(0, most)
    .map(({ items }) => items);
  return Array.from({ length: most }, (_, turn) =>
    lists.flatMap((list) => list[turn] ?? []),
  ).flat();
}

interface Filed {
  readonly path: string;
  /** Its first folder, or else the sitemap that lists it. */
  readonly outer: string;
  readonly inner: string | undefined;
}

/**
 * Some pages of a list, the same on each run, in memory that does not grow with the list.
 *
 * One template serves a section. `/blog/a` is in the section `/blog`. Where most of a folder's pages
 * are in folders again, as under a locale, `/de/blog/a` is in `/de`, and in every locale's `blog`.
 */
export class PageSample {
  readonly #all: Spread<Filed>;
  readonly #outer = new Map<string, Spread<Filed>>();
  readonly #inner = new Map<string, Spread<Filed>>();
  /** For each outer section, its pages that are in a further folder, less those that are not. */
  readonly #nesting = new Map<string, number>();

  constructor(private readonly most: number) {
    this.#all = new Spread(most);
  }

  get count(): number {
    return this.#all.count;
  }

  add(path: string, sitemap = ""): void {
    const [, outer = sitemap, inner] = /^(\/[^/?]+)\/(?:([^/?]+)\/)?[^?]/.exec(path) ?? [];
    const page = { path, outer, inner };
    this.#all.add(page);
    if (inner) sectionIn(this.#inner, inner)?.add(page);
    if (!sectionIn(this.#outer, outer)?.add(page)) return;
    this.#nesting.set(outer, (this.#nesting.get(outer) ?? 0) + (inner ? 1 : -1));
  }

  get pages(): { path: string; sections: string[] }[] {
    const isNested = ({ outer }: Filed) => (this.#nesting.get(outer) ?? 0) > 0;
    const isSection = (outer: string) =>
      outer.startsWith("/") || (this.#outer.get(outer)?.count ?? 0) >= FEWEST_LOOSE_PAGES;
    const inner = [...this.#inner.values()].filter(
      (each) => each.count > 2 && each.items.some(isNested),
    );
    const all = this.#all.items;
    const inTurn = takeInTurn([...this.#outer.values(), ...inner], this.most);
    const picks = [...all.slice(0, this.most * PROPORTIONAL_SHARE), ...inTurn, ...all];
    return uniqueBy(picks, ({ path }) => path)
      .slice(0, this.most)
      .map((page) => ({
        path: page.path,
        sections: [isSection(page.outer) && page.outer, isNested(page) && page.inner].flatMap(
          (name) => name || [],
        ),
      }));
  }
}

function sectionIn(sections: Map<string, Spread<Filed>>, name: string): Spread<Filed> | undefined {
  if (sections.size >= MOST_SECTIONS) return sections.get(name);
  return ensure(sections, name, () => new Spread(MOST_OF_A_SECTION));
}
