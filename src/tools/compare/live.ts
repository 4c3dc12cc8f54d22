import { DiagnosticError, info } from "../../core/diagnostic.js";
import { listOf, show } from "../../core/wording.js";
import { fileError } from "../../node/read-file.js";
import { isPublic, type NamedHost, namedHosts } from "../live/hosts.js";
import { type ReadSource, readSource } from "../sources/source.js";
import { readUrls } from "../urls/read-urls.js";
import { type CompareOptions, type Comparison, compareSides, readAll } from "./compare.js";

/** Compares a config with each host that it names. A host that cannot be read is a finding. */
export async function compareLive(
  source: ReadSource,
  options: CompareOptions,
): Promise<Comparison> {
  const { environment: chosen, urls, onProgress } = options;
  const named = source.config ? namedHosts(source.config) : [];
  const hosts = named.filter(({ environment }) => !chosen || environment === chosen);
  if (hosts.length === 0) {
    const message =
      "--live needs a config that names a host. Set origin, or the hosts of an environment.";
    throw fileError(source.name, "usage", message);
  }
  const list = urls === undefined ? undefined : readUrls(urls, source, onProgress);
  const listed = list && (await readAll(list));

  async function compareHost({ url, environment }: NamedHost): Promise<Comparison> {
    try {
      const site = await readSource(url.origin);
      const part = await compareSides(source, site, { environment, onProgress }, listed);
      return { ...part, changes: part.changes.map((change) => ({ ...change, host: url.origin })) };
    } catch (failure) {
      if (!(failure instanceof DiagnosticError)) throw failure;
      const host = { url: url.origin, environment, pagesRead: 0, isBehindLogin: false };
      return { changes: [], hosts: [host], diagnostics: failure.diagnostics };
    }
  }

  // Beside public hosts, a private one is a developer's own, or a name that only a proxy uses.
  const hasPublic = hosts.some(({ url }) => isPublic(url));
  const skipped = hosts.filter(({ url }) => hasPublic && !isPublic(url));
  const parts: Comparison[] = [];
  for (const host of hosts) if (!skipped.includes(host)) parts.push(await compareHost(host));
  const diagnostics = [...(list?.findings ?? []), ...parts.flatMap((part) => part.diagnostics)];
  if (skipped.length > 0) {
    const names = listOf(skipped.map(({ url }) => show(url.host)));
    diagnostics.push(info("partial-comparison", `Private hosts were not visited: ${names}.`));
  }
  const changes = parts.flatMap((part) => part.changes);
  return { changes, hosts: parts.flatMap((part) => part.hosts), diagnostics, environment: chosen };
}
