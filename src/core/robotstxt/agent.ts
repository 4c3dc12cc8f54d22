export const WILDCARD = "*";

/** The bot that a User-agent value names: what stands before any `/version`, in lower case. */
export function agentKey(value: string): string {
  // Google reads `* anything` as `*`.
  if (value[0] === WILDCARD && /^.(?:[ \t]|$)/.test(value)) return WILDCARD;
  const slash = value.indexOf("/");
  const name = slash > 0 ? value.slice(0, slash).trimEnd() : value;
  return (name === WILDCARD ? value : name).toLowerCase();
}

/** What Google makes of a User-agent value: the characters that RFC 9309 §2.2.1 allows in a token. */
export function googleCut(value: string): string {
  const end = value.search(/[^A-Za-z_-]/);
  return end < 0 ? value : value.slice(0, end);
}

/** The keys of all the bots that a User-agent value applies to. */
export function agentKeys(value: string): string[] {
  const key = agentKey(value);
  const cut = googleCut(value).toLowerCase();
  return cut === "" || cut === key ? [key] : [key, cut];
}
