const LONGEST_LOOK = 2000;
/** Lines that are recognized but cannot be audited, each with its cause and its remedy. */
const NEAR_MISSES: readonly (readonly [RegExp, string])[] = [
  [/\0/, "It is not UTF-8 text. Unpack it, or save it as UTF-8; only gzip is read as it is."],
  [
    /heroku\[router\]/,
    'Heroku\'s router logs no User-Agents. Log requests in the app, with pino-http or morgan("combined").',
  ],
  [/"requestPath"/, "The output of vercel logs has no User-Agents. Use a log drain, which does."],
  [
    /^[^"]+"[A-Z]+ [^"]+" \d{3} [\d-]+\s*$/,
    "It is in the common format, which has no User-Agents. Switch the server to the combined format.",
  ],
  [
    /\b(?:GET|HEAD|POST) \/\S* (?:HTTP\S+ )?\d{3} .*\bms\b/,
    'It has no User-Agents. Log requests with morgan("combined") or pino-http.',
  ],
  [/^\d{4}-\d\d-\d\d\s[\d:]{8}\s.*\sGET\s/, "A W3C log needs its #Fields: line above the others."],
];

export function explainNearMiss(line: string): string | undefined {
  return NEAR_MISSES.find(([pattern]) => pattern.test(line.slice(0, LONGEST_LOOK)))?.[1];
}
