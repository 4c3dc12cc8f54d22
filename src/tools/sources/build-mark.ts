import { createHash } from "node:crypto";

/**
 * `build -o` ends its file with a comment that holds a checksum of the rest. So any checkout can
 * tell a file that is safe to replace from one that somebody wrote or edited.
 */

const OPENING = "# Written by robotsmith build from a config. Checksum";
const MARK = new RegExp(String.raw`(?:^|\n)${OPENING} \w+\s*$`);

/** Git or an editor may have saved the file with Windows line ends, or a byte order mark. */
const tidy = (text: string): string => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

export function withMark(text: string): string {
  return `${text}\n${OPENING} ${createHash("sha256").update(text).digest("hex").slice(0, 12)}\n`;
}

/** A file's text as it compares with canonical text. */
export function withoutMark(saved: string): string {
  return tidy(saved).replace(MARK, "");
}

export function isUneditedBuild(saved: string): boolean {
  return withMark(withoutMark(saved)).trimEnd() === tidy(saved).trimEnd();
}
