import { identify } from "../../bots/identify.js";
import { type DiagnosticCode, ERROR_CODES, WARNING_CODES } from "../../codes.js";
import { agentKey, googleCut, WILDCARD } from "../../robotstxt/agent.js";
import { kindOfKey } from "../../robotstxt/lines.js";
import { encodePath, targetOf } from "../../robotstxt/path.js";
import { parseUrl } from "../../url.js";
import { nearest, show } from "../../wording.js";

/** What is wrong with one value. */
export interface Problem {
  readonly code: DiagnosticCode;
  readonly message: string;
}

export type ValueCheck = (value: string) => Problem | undefined;

/** What could end a line for some reader, or be pasted in unseen. */
const HIDDEN_CHARACTER = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u200B\u200E\u200F\u2060\uFEFF]/u;
/** The shape of a directive's name, and of a signal's key. */
export const DIRECTIVE_NAME = /^[A-Za-z][\w-]*$/;
const SECOND_PATH = /\s[/*]|,\s*\/\w|\shttps?:\/\//;
/** What makes a User-agent value a list, a pattern, a header or a whole line. */
const NOT_IN_AGENT = /[,;*]|\s\(|\([^)]*$|:\s|^\//;

export const problem = (code: DiagnosticCode, message: string): Problem => ({ code, message });

export const checkCharacters: ValueCheck = (value) =>
  HIDDEN_CHARACTER.test(value)
    ? problem(
        "control-character",
        `${show(value)} holds a line break or an invisible character. Remove it; several values go in a list.`,
      )
    : undefined;

/** Anything that goes after the colon of a line. */
export const checkLineValue: ValueCheck = (value) =>
  checkCharacters(value) ??
  (value.includes("#")
    ? problem(
        "hash-in-value",
        `In ${show(value)}, "#" would start a comment, and crawlers would read ${show(value.slice(0, value.indexOf("#")))}. ` +
          `For a literal "#" write ${show(value.replaceAll("#", "%23"))}. Crawlers never send a fragment.`,
      )
    : undefined);

export const checkPath: ValueCheck = (value) => checkLineValue(value) ?? checkPathShape(value);

function checkPathShape(path: string): Problem | undefined {
  if (SECOND_PATH.test(path)) {
    const paths = path
      .split(/,?\s+(?=[/*]|https?:)|,(?=\/)/, 3)
      .map(show)
      .join(", ");
    return problem(
      "two-paths",
      `${show(path)} holds more than one path. Write a list: [${paths}].`,
    );
  }
  if (path.startsWith("/") || path.startsWith("*")) return undefined;
  const target = targetOf(path);
  if (target) {
    return problem(
      "full-url",
      `${show(path)} is a full URL, but rules match paths. Write ${show(target)}.`,
    );
  }
  // An extension or a query is meant to match on any page.
  const fixed = /^(?:[?&]|\.(?!\/))/.test(path) ? `/*${path}` : `/${path.replace(/^\.\//, "")}`;
  return problem(
    "invalid-path",
    `The path ${show(path)} must start with "/" or "*". Write ${show(fixed)}.`,
  );
}

/** An empty Allow or Disallow is the standard's way to say "no rule". */
export const checkRulePath: ValueCheck = (value) => (value === "" ? undefined : checkPath(value));

export const checkTarget: ValueCheck = (value) =>
  checkCharacters(value) ??
  (targetOf(value) === undefined
    ? problem(
        "invalid-url",
        `${show(value)} is not a URL. Give a path that starts with "/", or an absolute URL.`,
      )
    : undefined);

export const checkAgent: ValueCheck = (value) => {
  if (value === WILDCARD) return undefined;
  if (value === "") {
    return problem("invalid-agent", 'A user agent is empty. Name a bot, or write "*" for all.');
  }
  const unsafe = checkLineValue(value);
  if (unsafe || !NOT_IN_AGENT.test(value)) return unsafe;
  return problem("invalid-agent", `${show(value)} is not one bot's name. ${agentFix(value)}`);
};

/** The name that a config can give for a User-agent value; empty if it names no bot. */
export function plainName(value: string): string {
  if (agentKey(value) === WILDCARD) return WILDCARD;
  const name = value.includes("/") ? value.slice(0, value.indexOf("/")).trimEnd() : value;
  return name === WILDCARD || name !== name.trim() || checkAgent(name) ? googleCut(value) : name;
}

function agentFix(value: string): string {
  if (/^[^(]*[,;]/.test(value)) {
    return `Write a list: [${value
      .split(/\s*[,;]\s*/, 4)
      .map(show)
      .join(", ")}].`;
  }
  if (value.includes("*")) {
    return 'Crawlers know no wildcards in names: give each name, or "*" alone.';
  }
  return `Give the name alone, such as ${show(identify(value)?.name ?? "Googlebot")}.`;
}

/** A sitemap or a licence: an absolute URL, or a path for `origin` to complete. */
export const checkUrl: ValueCheck = (value) => {
  const unsafe = checkLineValue(value);
  if (unsafe) return unsafe;
  if (SECOND_PATH.test(value) || /,\s*https?:\/\//.test(value)) {
    return problem("two-paths", `${show(value)} holds more than one URL. Write them as a list.`);
  }
  if (isRelativeUrl(value) || readWebUrl(value)) return undefined;
  return (
    unsetVariable("invalid-url", value) ??
    problem(
      "invalid-url",
      `${show(value)} is not a usable URL. Give an http or https URL without a password, or a path that starts with "/".`,
    )
  );
};

export const checkOrigin: ValueCheck = (value) => {
  const url = HIDDEN_CHARACTER.test(value) ? undefined : readWebUrl(value);
  if (url && url.href === `${url.origin}/`) return undefined;
  const example = (url ?? readWebUrl(`https://${value}`))?.origin ?? "https://example.com";
  return (
    unsetVariable("invalid-origin", value) ??
    problem(
      "invalid-origin",
      `The origin ${show(value)} must be a scheme and a host alone, such as ${show(example)}.`,
    )
  );
};

/** Explains a URL that has failed its check because a variable in it was never filled in. */
function unsetVariable(code: DiagnosticCode, value: string): Problem | undefined {
  if (/\$\{?[A-Z_a-z]/.test(value)) {
    const message = `${show(value)} holds a variable, and YAML and JSON fill in none. Write the URL out, or use a robots.config.ts that reads process.env.`;
    return problem(code, message);
  }
  return /^undefined\b/.test(value)
    ? problem(code, `${show(value)} was made from a variable that is not set. Set it.`)
    : undefined;
}

export const checkHost: ValueCheck = (value) => {
  const isHost = /^(?:[\p{L}\p{N}*][\p{L}\p{M}\p{N}*._-]*|\[[\da-f:]+\])(?::\d+)?$/iu.test(value);
  if (isHost && parseUrl(`http://${value}`)) return undefined;
  const example = parseUrl(value)?.hostname || "*.example.com";
  return problem(
    "invalid-host",
    `${show(value)} is not a host name. Write the name alone, such as ${show(example)}.`,
  );
};

export const checkLocale: ValueCheck = (value) =>
  /^[A-Za-z\d][\w-]*$/.test(value)
    ? undefined
    : problem(
        "invalid-value",
        `${show(value)} is not a locale. Give the first segment of its paths alone, such as "de" or "pt-BR".`,
      );

export const checkComment: ValueCheck = (value) =>
  /[\p{Cc}\p{Cs}]/u.test(value.replace(/[\t\n\v\f\r\u0085]/g, ""))
    ? problem(
        "control-character",
        `The comment ${show(value)} holds a control character. Remove it.`,
      )
    : undefined;

export const checkDirectiveName: ValueCheck = (name) => {
  const kind = kindOfKey(name);
  if (kind !== "other") {
    return problem(
      "reserved-directive",
      `Crawlers read a directive named ${show(name)} as ${kind}. Use the config's own key for that, or another name.`,
    );
  }
  return DIRECTIVE_NAME.test(name)
    ? undefined
    : problem(
        "invalid-directive",
        `${show(name)} cannot name a directive. Use letters, digits, "-" and "_".`,
      );
};

/** Why a value that is none of `WARNING_CODES` cannot be accepted. */
export function explainUnacceptable(code: unknown): string {
  if (ERROR_CODES.some((each) => each === code)) {
    return `${show(code)} is an error, and only a warning can be accepted. Fix its cause.`;
  }
  const guess = nearest(String(code), WARNING_CODES);
  const fix = guess ? `Did you mean "${guess}"?` : "Copy it from the warning's message.";
  return `No warning has the code ${show(code)}. ${fix}`;
}

export function isRelativeUrl(value: string): boolean {
  return /^\/(?![/\\])/.test(value);
}

/** In ASCII, with an international host in its DNS form. An absolute URL is otherwise kept as typed. */
export function absoluteUrl(value: string, origin?: string): string {
  if (isRelativeUrl(value)) return encodePath(new URL(value, origin).href);
  const isInternational = /^https?:\/\/[^/?]*\P{ASCII}/iu.test(value);
  return encodePath((isInternational && parseUrl(value)?.href) || value);
}

function readWebUrl(value: string): URL | undefined {
  const url = /^https?:\/\/[^/\s]/i.test(value) ? parseUrl(value) : undefined;
  return url?.username === "" && url.password === "" ? url : undefined;
}
