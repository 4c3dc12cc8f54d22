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

  constructor(entries: ReadonlyMap<string, T>) {
    let capacity = 1;
    for (const word of entries.keys()) capacity += word.length;
    this.#word = new Int32Array(capacity);
    this.#code = new Uint8Array(capacity);
    this.#firstChild = new Int32Array(capacity);
    this.#nextSibling = new Int32Array(capacity);
    for (const [word, value] of entries) this.#word[this.#add(word)] = this.#values.push(value) - 1;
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
    const queue = new Int32Array(this.size).fill(ROOT);
    let end = 1;
    for (const parent of queue) {
      for (let child = this.#firstChild[parent]; child; child = this.#nextSibling[child]) {
        visit(parent, this.#code[child] ?? 0, child);
        queue[end++] = child;
      }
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
