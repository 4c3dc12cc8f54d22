import { type Diagnostic, info } from "../../core/diagnostic.js";
import { type Change, diff } from "../../core/review/diff/diff.js";
import { countEffects, type PageEffects } from "../../core/review/pages/effects.js";
import type { Page } from "../../core/review/pages/page.js";
import { parse } from "../../core/site/parse.js";
import { checkSite, type HostSummary, type PageChange } from "../live/check-site.js";
import { type ReadSource, requirePolicy, type Source } from "../sources/source.js";
import { type OnProgress, readUrls } from "../urls/read-urls.js";
import { sideOf } from "./sides.js";

/** `host` is the deployed host on which it was found, where there are several. */
export type Difference = (Change | PageChange) & { readonly host?: string };

export interface Comparison {
  readonly changes: readonly Difference[];
  readonly hosts: readonly HostSummary[];
  readonly pages?: PageEffects | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** Set if only one environment of a config took part. */
  readonly environment?: string | undefined;
}

export interface CompareOptions {
  readonly environment?: string | undefined;
  /** A list of pages, or `true` for those of the sitemaps. */
  readonly urls?: string | true | undefined;
  /** The bot for which the list's pages are counted. */
  readonly agent?: string | undefined;
  readonly onProgress?: OnProgress | undefined;
}

/** Compares two sources, and counts what that means for a list of pages. */
export async function compare(
  old: Source,
  current: Source,
  options: CompareOptions,
): Promise<Comparison> {
  const { environment, urls, agent, onProgress } = options;
  if (urls === undefined) return compareSides(old, current, options);
  const before = requirePolicy(sideOf(old, current, environment));
  const after = requirePolicy(sideOf(current, old, environment));
  // The pages at stake are those that the site has today.
  const lister = before.policy.sitemaps.length > 0 ? before : after;
  const list = readUrls(urls, lister, onProgress);
  // A list can be read only once, so it is held in memory where a live site needs it too.
  const listed = before.live || after.live ? await readAll(list) : undefined;
  const comparison = await compareSides(old, current, options, listed);
  const touched = comparison.changes.flatMap((each) => ("example" in each && each.agents[0]) || []);
  const agents = agent ? [agent] : ["Googlebot", ...touched];
  const pages = await countEffects(listed ? [listed] : list, before.policy, after.policy, agents);
  return { ...comparison, pages, diagnostics: [...comparison.diagnostics, ...list.findings] };
}

export async function readAll(list: AsyncIterable<readonly Page[]>): Promise<Page[]> {
  const batches = [];
  for await (const batch of list) batches.push(batch);
  return batches.flat();
}

/** @param listed The pages to read of a live site, in place of those that we would choose. */
export async function compareSides(
  old: Source,
  current: Source,
  { environment: chosen, onProgress }: CompareOptions,
  listed?: readonly Page[],
): Promise<Comparison> {
  const [before, after] = [sideOf(old, current, chosen), sideOf(current, old, chosen)];
  const config = before.config ?? after.config;
  const environment = before.environment ?? after.environment ?? chosen;
  const options = { config, environment, listed, onProgress };
  const sites = [await checkSite(before, options), await checkSite(after, options)].filter(
    (site) => site !== undefined,
  );
  const hosts = sites.map(({ host }) => host);
  if (config && hosts[0]?.isBehindLogin)
    return { changes: [], hosts, diagnostics: [], environment };

  const parts = [compareFiles(requirePolicy(before), requirePolicy(after)), ...sites];
  return {
    changes: parts.flatMap((part): readonly Difference[] => part.changes),
    hosts,
    diagnostics: parts.flatMap(({ findings }) => findings),
    environment,
  };
}

function compareFiles(
  before: ReadSource,
  after: ReadSource,
): { changes: Change[]; findings: Diagnostic[] } {
  const findings = [...before.findings, ...after.findings];
  const all = diff(before.policy, after.policy);
  const [site, config] = before.live ? [before, after] : [after, before];
  if (!site.live || !config.policy.hide) return { changes: all, findings };

  // A hidden host closes what it cannot tag: the whole site, or the paths that Next passes on.
  const isClosed = diff(parse(config.policy.staticText), site.policy).length === 0;
  const closing = site === after ? "closed" : "opened";
  const changes = isClosed ? [] : all.filter(({ kind }) => kind !== closing);
  const message =
    "This hidden host closes more than the config does, so search engines may not see every noindex.";
  if (changes.length < all.length) findings.push(site.locate(info("header-not-sent", message)));
  return { changes, findings };
}
