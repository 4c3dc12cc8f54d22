import { compile, lint, parse, RobotsConfigError, toConfig } from "robotsmith";
import { loadConfig } from "robotsmith/node";

export const fallback = loadConfig(new URL("robots.config.yaml", import.meta.url));

/** The product's config with the admin's rules. A private site gives every host one environment. */
export function rulesOf({ text, isPrivate }) {
  const typed = toConfig(parse(text)).config;
  const sitemaps = [fallback.sitemaps, typed.sitemaps ?? []].flat();
  const config = { ...fallback, ...typed, sitemaps };
  return isPrivate ? compile(config, { environment: "private" }) : config;
}

/** A line that crawlers cannot read would be dropped without a word, so the admin is told. */
export function checkText(text) {
  const errors = lint(parse(text)).filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new RobotsConfigError(errors);
}
