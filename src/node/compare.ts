import { siteOf } from "../core/config/compile/compile.js";
import { type Diagnostic, DiagnosticError, info } from "../core/diagnostic.js";
import { type Change, diff } from "../core/review/diff/diff.js";
import { PRODUCTION, pinnedEnvironment } from "../core/site/environment.js";
import { parse } from "../core/site/parse.js";
import type { Policy } from "../core/site/policy.js";
import { listOf, show } from "../core/wording.js";
import { type HostReport, type PageFailure, toDiagnostic } from "./live/check-host.js";
import { checkSite, type SiteOptions } from "./live/check-site.js";
import { isPublic, namedHosts } from "./live/plan.js";
import { fileError } from "./read-file.js";
import { type ReadSource, readSource, requirePolicy, type Source } from "./sources/source.js";

/** Some pages of a deployed host are not what the config says. */
export interface PageChange extends PageFailure {
  readonly kind: "page";
  readonly agents: readonly [];
  readonly environments: readonly string[];
}

export type Difference = (Change | PageChange) & {
  /** The deployed host on which it was found, where there are several. */
  readonly host?: string;
};

export interface Comparison {
  readonly changes: readonly Difference[];
  readonly hosts: readonly (Omit<HostReport, "failures"> & {
    readonly environment: string | undefined;
  })[];
  readonly diagnostics: readonly Diagnostic[];
  /** Set if only one environment of a config took part. */
  readonly environment?: string | undefined;
}

type Options = Omit<SiteOptions, "meant">;

/** Compares all that both sources can tell. */
export async function compare(
  before: Source,
  after: Source,
  options: Options,
): Promise<Comparison> {
  const [old, current] = [sideOf(before, after, options), sideOf(after, before, options)];
  const { config, policy } = [old, current].find((side) => side.config) ?? {};
  const meant = config && policy && { config, policy };
  const environment = before.config && after.config ? options.environment : policy?.environment;
  const checked = [];
  for (const side of [old, current])
    checked.push((await checkSite(side, { ...options, meant })) ?? []);
  const reports = checked.flat().map(({ report }) => report);
  const hosts = reports.map(({ failures: _, ...host }) => ({ ...host, environment }));
  if (meant && reports[0]?.isBehindLogin)
    return { changes: [], hosts, diagnostics: [], environment };

  const { changes, diagnostics } = compareFiles(requirePolicy(old), requirePolicy(current));
  diagnostics.push(...checked.flat().flatMap(({ findings }) => findings));
  for (const report of reports) {
    for (const failure of report.failures) {
      if (!meant || failure.code === "unread-page") diagnostics.push(toDiagnostic(failure, report));
      else
        changes.push({
          kind: "page",
          agents: [],
          environments: [meant.policy.environment],
          ...failure,
        });
    }
  }
  return { changes, hosts, diagnostics, environment };
}

/** Compares a config with each host that it names. A host that cannot be read is a finding. */
export async function compareLive(source: ReadSource, options: Options): Promise<Comparison> {
  const named = source.config ? namedHosts(source.config, siteOf(source.config)) : [];
  const hosts = named.filter(
    ({ policy }) => (options.environment ?? policy.environment) === policy.environment,
  );
  if (hosts.length === 0) {
    const message =
      "--live needs a config that names a host. Set origin, or the hosts of an environment.";
    throw fileError(source.name, "usage", message);
  }
  // Beside public hosts, a private one is a developer's own, or a name that only a proxy uses.
  const skipped = hosts.some(({ url }) => isPublic(url))
    ? hosts.filter(({ url }) => !isPublic(url))
    : [];
  const parts: Comparison[] = [];
  for (const { url, policy } of hosts.filter((host) => !skipped.includes(host))) {
    try {
      const part = await compare(source, await readSource(url.origin), {
        ...options,
        environment: policy.environment,
      });
      parts.push({
        ...part,
        changes: part.changes.map((change) => ({ ...change, host: url.origin })),
      });
    } catch (failure) {
      if (!(failure instanceof DiagnosticError)) throw failure;
      const unread = {
        url: url.origin,
        environment: policy.environment,
        pagesRead: 0,
        isBehindLogin: false,
      };
      parts.push({ changes: [], hosts: [unread], diagnostics: failure.diagnostics });
    }
  }
  const message = `${listOf(skipped.map(({ url }) => show(url.host)))} is private, and was not visited.`;
  return {
    changes: parts.flatMap(({ changes }) => changes),
    hosts: parts.flatMap(({ hosts }) => hosts),
    diagnostics: [
      ...parts.flatMap(({ diagnostics }) => diagnostics),
      ...(skipped.length > 0 ? [info("partial-comparison", message)] : []),
    ],
    environment: options.environment,
  };
}

/** A source, with the environment that takes part as its policy. */
export function sideOf(source: Source, other: Source, { environment }: Options): Source {
  const { config } = source;
  if (!config) return source;
  const site = siteOf(config);
  // ROBOTS_ENV has no say here: one left set in CI would hide the rest of the site.
  if (other.config) return { ...source, policy: site.only(environment).main };

  // A host that the config knows outranks ROBOTS_ENV, which may be just what went wrong there.
  const host = other.live?.url.host;
  const known =
    host &&
    (namedHosts(config, site).find(({ url }) => url.host === host)?.policy ??
      site.hosts.findNamed(host));
  const policy = site.named(
    environment ?? (known ? known.environment : (pinnedEnvironment() ?? PRODUCTION)),
  );
  const unseen = [
    ...(site.policies.length > 1 && !environment ? ["its other environments"] : []),
    ...(policy.tags.rules.length > 0 && !other.live ? ["its X-Robots-Tag headers"] : []),
  ];
  const message = `Comparing ${show(policy.environment)}, and not ${unseen.join(" or ")}, of which ${show(other.name)} says nothing.`;
  const notes =
    unseen.length > 0 ? [{ ...info("partial-comparison", message), file: source.name }] : [];
  return { ...source, policy, findings: [...source.findings, ...notes] };
}

function compareFiles(
  before: ReadSource,
  after: ReadSource,
): { changes: Difference[]; diagnostics: Diagnostic[] } {
  const diagnostics = [...before.findings, ...after.findings];
  const [config, other] = before.config ? [before, after] : [after, before];
  const changesWith = (policy: Policy) =>
    config === before ? diff(policy, after.policy) : diff(before.policy, policy);
  if (!config.policy.hide || other.config)
    return { changes: changesWith(config.policy), diagnostics };

  // A file on its own cannot send noindex, so it is held to what `build` writes.
  const fromClosed = changesWith(parse(config.policy.staticText));
  if (!other.live || fromClosed.length === 0) return { changes: fromClosed, diagnostics };
  // A hidden host also closes what it cannot tag, such as the paths that Next sends to another server.
  const all = changesWith(config.policy);
  const changes = all.filter(({ kind }) => kind !== (config === before ? "closed" : "opened"));
  const message =
    "This hidden host closes more than the config does, so search engines may not see every noindex.";
  const notes = changes.length < all.length ? [other.locate(info("header-not-sent", message))] : [];
  return { changes, diagnostics: [...diagnostics, ...notes] };
}
