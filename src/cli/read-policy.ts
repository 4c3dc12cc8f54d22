import type { Diagnostic } from "../core/diagnostic.js";
import type { Policy } from "../core/site/policy.js";
import { readSource, requirePolicy, type Source } from "../node/sources/source.js";
import { formatFindings } from "./findings.js";
import { stderr } from "./terminal.js";

/** For commands that cannot go on without a policy. What is odd about the source goes to standard error. */
export async function readPolicy(
  name: string | undefined,
  environment: string | undefined,
): Promise<Source & { policy: Policy }> {
  const source = requirePolicy(await readSource(name, environment));
  // A site's header does not spoil its file.
  const findings = source.findings.map(
    (each): Diagnostic => (each.code === "site-noindex" ? { ...each, severity: "warning" } : each),
  );
  stderr.print(formatFindings(findings, stderr.colors));
  return { ...source, findings };
}
