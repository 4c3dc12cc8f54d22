/** The locale that a path or a pattern starts with, as a whole segment. */
export function localeOf(path: string, locales: readonly string[]): string | undefined {
  const segment = /^\/([^/?*$]+)/.exec(path)?.[1];
  return locales.find((locale) => locale === segment);
}

/** `/x` for `/de/x`, and `/` for `/de`. */
export function withoutLocale(path: string, locale: string): string {
  const rest = path.slice(locale.length + 1);
  return rest.startsWith("/") ? rest : `/${rest}`;
}
