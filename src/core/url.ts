/** `URL.parse` needs Node 22, and Node 20's `URL.canParse` misreads Latin-1 text once it is hot. */
export function parseUrl(text: string, base?: URL): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}
