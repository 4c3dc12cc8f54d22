import { isMapping } from "../../core/config/schema/mapping.js";
import { CONFIG_KEYS } from "../../core/config/schema/schema.js";

/** What the process that ran a config sends back. */
export type Reply = { readonly config: unknown } | { readonly failure: string };
export const REPLY_DESCRIPTOR = 3;
const FUNCTION = "\0function";

/** Replaces what V8 cannot serialize with a value that validation refuses in the same way. */
export const pack = mapLeaves((leaf) => {
  if (typeof leaf === "function") return FUNCTION;
  const isOpaque = typeof leaf === "symbol" || (isMapping(leaf) && !(leaf instanceof RegExp));
  return isOpaque ? new Map() : leaf;
});
export const unpack = mapLeaves((leaf) => (leaf === FUNCTION ? () => {} : leaf));

function mapLeaves(convert: (leaf: unknown) => unknown) {
  return function copy(value: unknown): unknown {
    if (Array.isArray(value)) return Array.from(value, copy);
    const hasKeys = /Object]|Module]/.test(Object.prototype.toString.call(value));
    if (!hasKeys || !isMapping(value)) return convert(value);
    // Validation also reads the keys that an object inherits.
    const keys = [...Object.keys(value), ...CONFIG_KEYS.filter((key) => key in value)];
    return Object.fromEntries(keys.map((key) => [key, copy(value[key])]));
  };
}
