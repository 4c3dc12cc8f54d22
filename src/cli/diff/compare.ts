import { siteOf } from "../../core/config/compile/compile.js";
import { type Diagnostic, info } from "../../core/diagnostic.js";
import { type Change, diff } from "../../core/review/diff/diff.js";
import { lineChanges } from "../../core/review/diff/settings.js";
import { tagLinesOf } from "../../core/review/diff/tags.js";
import { PRODUCTION, pinnedEnvironment } from "../../core/site/environment.js";
import { bareHost } from "../../core/site/hosts.js";
import { parse } from "../../core/site/parse.js";
import type { Policy } from "../../core/site/policy.js";
import type { Site } from "../../core/site/site.js";
import { parseUrl } from "../../core/url.js";
import { show } from "../../core/wording.js";
import { requirePolicy, type Source } from "../../node/sources/source.js";

/** A source, with the policy that takes part in the comparison. */
export interface Side extends Source {
  readonly policy: Policy;
  /** Set if only one environment of a config takes part. */
  readonly environment?: string | undefined;
}

export interface Comparison {
  readonly before: Side;
  readonly after: Side;
  readonly changes: readonly Change[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Compares all that both sources can tell. `environment` is what `--env` gave. */
export function compare(old: Source, current: Source, environment: string | undefined): Comparison {
  const [before, after] = [sideOf(old, current, environment), sideOf(current, old, environment)];
  const changes = [...diff(before.policy, after.policy), ...liveTagChanges(before, after)];
  // A live site's noindex is a difference, or else meant, where the other side has headers too.
  const diagnostics = [...before.findings, ...after.findings].filter(
    ({ code }) => code !== "site-noindex" || !(hasTags(before) && hasTags(after)),
  );
  return { before, after, changes, diagnostics };
}

function sideOf(source: Source, other: Source, environment: string | undefined): Side {
  const side = requirePolicy(source);
  if (!side.config) return side;
  const site = siteOf(side.config);
  // ROBOTS_ENV has no say here: one left set in CI would hide the rest of the site.
  if (other.config) return environment ? { ...side, environment } : { ...side, policy: site.main };

  const { main } = site.only(environment ?? environmentFor(other, site));
  const unseen = [
    ...(site.policies.length > 1 && !environment ? ["its other environments"] : []),
    ...(main.tags.rules.length > 0 && !other.liveTags?.file ? ["its X-Robots-Tag headers"] : []),
  ];
  const message = `Comparing ${show(main.environment)}, and not ${unseen.join(" or ")}, of which ${show(other.name)} says nothing.`;
  const notes =
    unseen.length > 0 ? [{ ...info("partial-comparison", message), file: side.name }] : [];
  // A file on its own cannot send noindex, so it is held to what `build` writes.
  const policy = main.hide && !other.liveTags ? parse(main.staticText) : main;
  return { ...side, policy, environment: main.environment, findings: [...side.findings, ...notes] };
}

/** A host that the config knows outranks ROBOTS_ENV, which may be just what went wrong there. */
function environmentFor({ name, liveTags }: Source, site: Site): string {
  const host = bareHost((liveTags && parseUrl(name)?.host) ?? "");
  const policy = site.forHost(host);
  const isKnown = host !== "" && (policy !== site.main || policy.hosts.includes(host));
  return isKnown ? policy.environment : (pinnedEnvironment() ?? PRODUCTION);
}

function hasTags({ config, liveTags }: Side): boolean {
  return Boolean(config ?? liveTags?.file);
}

/** A live site shows its headers on two pages only. */
function liveTagChanges(before: Side, after: Side): Change[] {
  const environment = after.environment ?? before.environment ?? PRODUCTION;
  return (["file", "home"] as const).flatMap((page) => {
    const at = (after.liveTags?.[page] ?? before.liveTags?.[page])?.path;
    if (at === undefined) return [];
    const [old, current] = [before, after].map(({ config, policy, liveTags }) =>
      config ? policy.tags.at(at) : liveTags?.[page]?.tags,
    );
    if (!old || !current) return [];
    const [oldLines = [], lines = []] = [old, current].map((tags) =>
      tagLinesOf(tags).map((line) => `${line} on ${at}`),
    );
    const changes = lineChanges("robots-tag", [], oldLines, lines);
    return changes.map((change) => ({ ...change, environments: [environment] }));
  });
}
