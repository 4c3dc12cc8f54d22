import { type ReadSource, readSource, requirePolicy } from "../tools/sources/source.js";
import { stderr } from "./terminal.js";

/** For commands that cannot go on without a policy. What is odd about the source goes to standard error. */
export async function readPolicy(
  name: string | undefined,
  environment: string | undefined,
): Promise<ReadSource> {
  const source = requirePolicy(await readSource(name, environment));
  stderr.printFindings(source.findings);
  return source;
}
