import type { Directive, Provenance } from "../robotstxt/document.js";
import { encodePath } from "../robotstxt/path.js";

/** The two vocabularies mirror each other: `ai-train=no` in one is `train-ai=n` in the other. */
export const SIGNALS = {
  contentSignal: {
    name: "Content-Signal",
    yes: "yes",
    no: "no",
    keys: ["search", "ai-input", "ai-train", "use"],
  },
  contentUsage: {
    name: "Content-Usage",
    yes: "y",
    no: "n",
    keys: ["search", "ai-use", "train-ai"],
  },
} as const;

/** The values of the key `use`. */
export const USES = ["immediate", "reference", "full"] as const;

export type SignalKind = keyof typeof SIGNALS;
export const SIGNAL_KINDS = Object.keys(SIGNALS) as SignalKind[];

type Signal = Readonly<Record<string, string | boolean | undefined>>;
type Setting = [key: string, value: string];

export function signalKindOf({ name }: Directive<Provenance>): SignalKind | undefined {
  return SIGNAL_KINDS.find((kind) => SIGNALS[kind].name.toLowerCase() === name.toLowerCase());
}

/** Whether a directive states terms of use, which a bot must not lose by getting its own group. */
export function statesTerms(directive: Directive<Provenance>): boolean {
  return signalKindOf(directive) !== undefined || directive.name.toLowerCase() === "license";
}

/** `/blog/ search=yes, ai-train=no` */
export function writeSignal(kind: SignalKind, { path, ...settings }: Signal): string {
  const { yes, no } = SIGNALS[kind];
  const pairs = Object.entries(settings).map(([key, value]) => {
    const word = value === true ? yes : value === false ? no : value;
    return `${toKebabCase(key)}=${word}`;
  });
  // In a signal only a slash starts a path, and `/*.pdf$` matches all that `*.pdf$` does.
  const scope = typeof path === "string" ? `${encodePath(path).replace(/^\*/, "/*")} ` : "";
  return scope + pairs.join(", ");
}

/** The path that a signal line is about ("" for all), and its settings as written. */
export function splitSignal(value: string): { path: string; settings: Setting[] } {
  const path = /^[/*]\S*/.exec(value)?.[0] ?? "";
  return { path, settings: value.slice(path.length).split(",").map(readSetting) };
}

function readSetting(pair: string): Setting {
  const [key = "", ...rest] = pair.split("=");
  return [key.trim(), rest.join("=").trim()];
}

export function toKebabCase(key: string): string {
  return key.replace(/([a-z\d])([A-Z])/g, "$1-$2").toLowerCase();
}

export function toCamelCase(key: string): string {
  return key.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
}
