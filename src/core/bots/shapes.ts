/** The few shapes that nearly all headers have. Matching one is quicker than reading every word. */

const SYSTEM = "(?:Windows NT|Macintosh|Linux|X11|iPhone|iPad|Android)";
const DEVICE = String.raw`[\w .:-]*(?:(?:;(?! ?compatible)|(?<= Build)/)[\w .:-]*)*`;
const WEBKIT = String.raw`AppleWebKit/[\d.]+ \(KHTML, like Gecko`;
const BRAND = String.raw` (?:Chrome|Safari|Mobile|Version|Firefox|Edg|OPR|CriOS|SamsungBrowser)(?:/[\w.]+)?(?![^ ;])`;
/** `SpiderBrowser` is a browser, and `Sogou` in `Sogou web spider` is not the whole name. */
const NAME_END = String.raw`(?<![Bb]rowser?)(?=[/;)]| (?:[(/]|\+http|www\.|v?\d+[. ])|$)`;
const NAME = String.raw`(?!www\.)(\d*[A-Za-z]{2}[\w-]*(?:\.[A-Za-z][\w-]*)*)${NAME_END}`;
/** What ends the product before a name, so that the name is not the last word of a phrase. */
const NAME_START = String.raw`(?:^ |[;,(] *|(?:\)|/[\w.]+) )`;

/** The opening that mainstream browsers send, and that bots copy. It names nobody. */
const PLAIN_BROWSER = String.raw`Mozilla/5\.0 \(${SYSTEM}${DEVICE}\) (?:${WEBKIT}\)|Gecko/[\d.]+)(?:${BRAND})*`;
const BOT_OPENING = String.raw`Mozilla/5\.0(?: ${WEBKIT}\)?)?`;
const DECLARATION = String.raw`;? \(?compatible; ?${NAME}`;

/** The match is a plain browser's opening, or empty. Either group is the name declared next. */
const OPENING = new RegExp(
  `^(?:${PLAIN_BROWSER}(?=${DECLARATION}|)|(?=${BOT_OPENING}${DECLARATION}))`,
);
const FIRST_NAME = new RegExp(`^${NAME}`);
const NAME_DECLARED_AT = new RegExp(`(?<=[;(] ?)compatible; ?${NAME}`, "y");
const NAME_AROUND = new RegExp(String.raw`[\w.-]+${NAME_END}(?<=${NAME_START}([\w.-]+))`, "y");

export interface Opening {
  /** What follows a plain browser's opening, or else the whole header. */
  readonly rest: string;
  /** `Name` in `Mozilla/5.0 (compatible; Name/1.0)`, and in the same after a plain browser. */
  readonly declaredName: string | undefined;
}

export function readOpening(header: string): Opening {
  const match = OPENING.exec(header);
  return { rest: header.slice(match?.[0].length), declaredName: match?.[1] ?? match?.[2] };
}

/** `Name` in `Name/1.0 (+https://operator.example)`. */
export function firstName(header: string): string | undefined {
  return FIRST_NAME.exec(header)?.[1];
}

/** A declared name after an unusual opening. `index` is that of `compatible`. */
export function nameDeclaredAt(rest: string, index: number): string | undefined {
  NAME_DECLARED_AT.lastIndex = index;
  return NAME_DECLARED_AT.exec(rest)?.[1];
}

/** `Name` in `Safari/605.1 (Name/1.0)` or `Safari/537.36; Name`. `index` is anywhere in the name. */
export function nameAround(rest: string, index: number): string | undefined {
  NAME_AROUND.lastIndex = index;
  return NAME_AROUND.exec(rest)?.[1];
}
