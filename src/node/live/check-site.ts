import type { RobotsConfig } from "../../core/config/schema/types.js";
import { type Diagnostic, warning } from "../../core/diagnostic.js";
import { spread } from "../../core/review/pages/spread.js";
import { ROBOTS_PATH } from "../../core/robotstxt/path.js";
import { PRODUCTION } from "../../core/site/environment.js";
import type { Policy } from "../../core/site/policy.js";
import { number } from "../../core/wording.js";
import type { Source } from "../sources/source.js";
import type { OnProgress } from "../urls/read-urls.js";
import { checkHost, type HostReport } from "./check-host.js";
import { planWithConfig, planWithoutConfig } from "./plan.js";
import { pathsOn, type Sample } from "./sample.js";

export interface SiteOptions {
  /** The config that the site is held to, and the environment that it should serve. */
  readonly meant?: { readonly config: RobotsConfig; readonly policy: Policy } | undefined;
  /** Without a config, any environment but production says that the site is meant to be hidden. */
  readonly environment?: string | undefined;
  /** The paths and URLs to read, in place of those that we would choose. */
  readonly listed?: readonly string[] | undefined;
  readonly onProgress?: OnProgress | undefined;
}

const MOST_LISTED = 1000;

/** Looks at the pages of a source that is a live site. For any other source, it gives nothing. */
export async function checkSite(
  { live, policy: file }: Source,
  { meant, environment, listed, onProgress }: SiteOptions,
): Promise<{ report: HostReport; findings: readonly Diagnostic[] } | undefined> {
  const isHidden = meant
    ? meant.policy.hide !== undefined
    : (environment || PRODUCTION) !== PRODUCTION;
  // A site that refuses us the file may be hidden behind a login, which its pages show.
  const mayBeLogin = isHidden && live?.state === "refused";
  // A file at another path is a copy, and the site that holds it is not the one that it is about.
  if (live?.url.pathname !== ROBOTS_PATH || !(file || mayBeLogin)) return undefined;
  const { paths, findings } = listed
    ? chooseListed(listed, live.url, meant?.policy)
    : await (meant
        ? planWithConfig(meant.config, meant.policy, live)
        : planWithoutConfig(live, file));
  const report = await checkHost(
    { live, policy: file },
    { isHidden, policy: meant?.policy },
    paths,
    onProgress,
  );
  return { report, findings: report.isBehindLogin ? [] : findings };
}

function chooseListed(listed: readonly string[], site: URL, policy: Policy | undefined): Sample {
  const origins = [policy?.origin, policy?.hide && policy.site.main.origin];
  const paths = pathsOn(
    [site, ...origins.flatMap((origin) => (origin ? new URL(origin) : []))],
    listed,
  );
  const message = `The list has ${number(paths.length)} pages of this host, of which ${number(MOST_LISTED)} were fetched, spread over its sections.`;
  return {
    paths: paths.length > 0 ? spread(paths, MOST_LISTED) : ["/"],
    findings:
      paths.length > MOST_LISTED
        ? [{ ...warning("partial-comparison", message), file: site.origin }]
        : [],
  };
}
