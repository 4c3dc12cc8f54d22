import { readTagValue, splitTagValues } from "../../site/tag-header.js";
import { show, suggest } from "../../wording.js";
import { checkCharacters, problem, type ValueCheck } from "./values.js";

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

const COUNT = { accepts: (setting: string) => /^(?:-1|\d+)$/.test(setting), example: "50" };

/** The values that take a setting after a colon. */
const TAG_SETTINGS = new Map([
  ["max-snippet", COUNT],
  ["max-video-preview", COUNT],
  [
    "max-image-preview",
    { accepts: (setting: string) => /^(?:none|standard|large)$/i.test(setting), example: "large" },
  ],
  [
    "unavailable_after",
    {
      accepts: (setting: string) =>
        /^(?=.*\d{4})[\w ,:.+-]+$/.test(setting) && !Number.isNaN(Date.parse(setting)),
      example: "2030-01-31",
    },
  ],
]);

export const checkTagValues: ValueCheck = (list) =>
  checkCharacters(list) ?? splitTagValues(list).map(checkTagValue).find(Boolean);

const checkTagValue: ValueCheck = (value) => {
  const { name, setting } = readTagValue(value);
  const form = TAG_SETTINGS.get(name);
  if (form ? form.accepts(setting ?? "") : FLAGS.includes(name) && setting === undefined) {
    return undefined;
  }
  const fix = form
    ? `Write it like "${name}:${form.example}".`
    : FLAGS.includes(setting?.toLowerCase() ?? "")
      ? "Put the bot's name in userAgent."
      : suggest(name, [...FLAGS, ...TAG_SETTINGS.keys()]);
  return problem("invalid-robots-tag", `${show(value)} is not an X-Robots-Tag value. ${fix}`);
};

export const checkTagAgent: ValueCheck = (name) =>
  /^(?:[\w.-]+|\*)$/.test(name)
    ? undefined
    : problem(
        "invalid-agent",
        `${show(name)} cannot go in a header. Give one bot's name, such as "Googlebot".`,
      );
