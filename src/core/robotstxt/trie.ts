export const ROOT = 0;

/**
 * A prefix tree of ASCII words. Nodes are numbers and their links sit in typed arrays, so that a
 * file of 30,000 rules takes megabytes rather than an object for each character.
 */
export class Trie<T> {
  /** How many nodes there are. */
  size = 1;
  readonly #values: (T | undefined)[] = [undefined];
  /** For each node, the index in `#values` of the word that ends there, or 0. */
  readonly #word: Int32Array;
  readonly #code: Uint8Array;
  readonly #firstChild: Int32Array;
  readonly #nextSibling: Int32Array;

  /** @param length That of all the words together. */
  constructor(length: number) {
    const nodes = length + 1;
    // One buffer for the four columns, since each buffer costs as much as adding many words.
    const buffer = new ArrayBuffer(13 * nodes);
    this.#word = new Int32Array(buffer, 0, nodes);
    this.#firstChild = new Int32Array(buffer, 4 * nodes, nodes);
    this.#nextSibling = new Int32Array(buffer, 8 * nodes, nodes);
    this.#code = new Uint8Array(buffer, 12 * nodes, nodes);
  }

  /** The value of a word, which is added if it is new. */
  ensure(word: string, create: (word: string) => T): T {
    const node = this.#add(word);
    const value = this.valueAt(node) ?? create(word);
    this.#word[node] ||= this.#values.push(value) - 1;
    return value;
  }

  /** The value of the word that ends at a node. */
  valueAt(node: number): T | undefined {
    return this.#values[this.#word[node] ?? 0];
  }

  /** The node that a character leads to, or `ROOT` if there is none. */
  child(node: number, code: number): number {
    let child = this.#firstChild[node] ?? ROOT;
    while (child !== ROOT && this.#code[child] !== code) child = this.#nextSibling[child] ?? ROOT;
    return child;
  }

  /** Follows a text from `index` to the next node at which a word ends, or gives `ROOT`. */
  nextWord(from: number, text: string, index: number): number {
    let node = from;
    for (let next = index; next < text.length; next++) {
      node = this.child(node, text.charCodeAt(next));
      if (node === ROOT || this.#word[node] !== 0) return node;
    }
    return ROOT;
  }

  /** Visits every edge, those nearer the root first. */
  forEachEdge(visit: (parent: number, code: number, child: number) => void): void {
    for (let level = [ROOT]; level.length > 0; ) {
      const next: number[] = [];
      for (const parent of level) {
        for (let child = this.#firstChild[parent]; child; child = this.#nextSibling[child]) {
          visit(parent, this.#code[child] ?? 0, child);
          next.push(child);
        }
      }
      level = next;
    }
  }

  #add(word: string): number {
    let node = ROOT;
    for (let index = 0; index < word.length; index++) {
      const code = word.charCodeAt(index);
      let child = this.child(node, code);
      if (child === ROOT) {
        child = this.size++;
        this.#code[child] = code;
        this.#nextSibling[child] = this.#firstChild[node] ?? ROOT;
        this.#firstChild[node] = child;
      }
      node = child;
    }
    return node;
  }
}
