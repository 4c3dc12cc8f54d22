import { error } from "../../diagnostic.js";
import { readTagValue, splitTagValues } from "../../site/tag-header.js";
import { show, suggest } from "../../wording.js";
import { checkCharacters, type ValueCheck } from "./values.js";

const FLAGS = [
  "all",
  "index",
  "follow",
  "noindex",
  "nofollow",
  "none",
  "nosnippet",
  "indexifembedded",
  "notranslate",
  "noimageindex",
  "noarchive",
  "nocache",
  "nositelinkssearchbox",
  "noai",
  "noimageai",
];

const COUNT = { form: /^(?:-1|\d+)$/, example: "50" };

/** The values that take a setting after a colon. */
const TAG_SETTINGS = new Map<string, { form: Pick<RegExp, "test">; example: string }>([
  ["max-snippet", COUNT],
  ["max-video-preview", COUNT],
  ["max-image-preview", { form: /^(?:none|standard|large)$/i, example: "large" }],
  ["unavailable_after", { form: { test: isDate }, example: "2030-01-31" }],
]);

function isDate(text: string): boolean {
  return /^(?=.*\d{4})[\w ,:.+-]+$/.test(text) && !Number.isNaN(Date.parse(text));
}

export const checkTagValues: ValueCheck = (list) =>
  checkCharacters(list) ?? splitTagValues(list).map(checkTagValue).find(Boolean);

const checkTagValue: ValueCheck = (value) => {
  const { name, setting } = readTagValue(value);
  const refuse = (fix: string) =>
    error("invalid-robots-tag", `${show(value)} is not an X-Robots-Tag value. ${fix}`);
  const wanted = TAG_SETTINGS.get(name);
  if (wanted?.form.test(setting ?? "")) return undefined;
  if (wanted) return refuse(`Write it like "${name}:${wanted.example}".`);
  if (FLAGS.includes(name) && setting === undefined) return undefined;
  const namesBot = FLAGS.includes(setting?.toLowerCase() ?? "");
  if (namesBot) return refuse("Put the bot's name in userAgent.");
  return refuse(suggest(name, [...FLAGS, ...TAG_SETTINGS.keys()]));
};

export const checkTagAgent: ValueCheck = (name) => {
  if (/^(?:[\w.-]+|\*)$/.test(name)) return undefined;
  const message = `${show(name)} cannot go in a header. Give one bot's name, such as "Googlebot".`;
  return error("invalid-agent", message);
};
