import { configError, RobotsConfigError } from "../diagnostic.js";
import { show, suggest } from "../wording.js";

export interface OptionType {
  readonly accepts: (value: unknown) => boolean;
  readonly wanted: string;
}

export const FUNCTION: OptionType = {
  accepts: (value) => typeof value === "function",
  wanted: "a function",
};
export const HEADER_TEXT: OptionType = {
  accepts: (value) => typeof value === "string" && /^[ -~]+$/.test(value),
  wanted: "one line of ASCII text",
};

export const MILLISECONDS: OptionType = {
  accepts: (value) => Number.isInteger(value) && Number(value) > 0,
  wanted: "milliseconds",
};

export function invalidOptions(...messages: string[]): RobotsConfigError {
  return new RobotsConfigError(messages.map((message) => configError("invalid-option", message)));
}

/** A misspelt `mode: "report"` must not start refusing bots. */
export function checkOptions(options: object, types: Readonly<Record<string, OptionType>>): void {
  const messages = Object.entries(options).flatMap(([key, value]) => {
    const type = Object.hasOwn(types, key) ? types[key] : undefined;
    if (!type) return `Unknown option ${show(key)}. ${suggest(key, Object.keys(types))}`;
    return value === undefined || type.accepts(value)
      ? []
      : `The option ${key} takes ${type.wanted}, not ${show(value)}.`;
  });
  if (messages.length > 0) throw invalidOptions(...messages);
}
