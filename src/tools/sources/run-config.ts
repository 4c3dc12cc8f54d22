/** The program that `importConfig` starts. It takes the config's path, and a descriptor to reply on. */
import { writeFileSync } from "node:fs";
import { createJiti, type Jiti } from "jiti";
import { findProblems } from "../../core/config/compile/compile.js";
import { isMapping } from "../../core/config/schema/mapping.js";
import { CONFIG_KEYS } from "../../core/config/schema/schema.js";
import type { RobotsConfig } from "../../core/config/schema/types.js";
import { messageOf } from "../../core/wording.js";
import type { Reply } from "./code-config.js";

function loaderFor(file: string): Jiti {
  try {
    return createJiti(file, { fsCache: false, tsconfigPaths: true });
  } catch {
    // A tsconfig.json may extend a package that is not installed, and most configs need neither.
    return createJiti(file, { fsCache: false });
  }
}

/** Copies all that validation has read, which includes the keys that an object inherits. */
function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  if (!isMapping(value)) return value;
  const keys = [...Object.keys(value), ...CONFIG_KEYS.filter((key) => key in value)];
  return Object.fromEntries(keys.map((key) => [key, plain(value[key])]));
}

async function replyFor(file: string): Promise<Reply> {
  try {
    const config = await loaderFor(file).import<RobotsConfig>(file, { default: true });
    // Only a valid config is sure to mean the same as JSON.
    const problems = findProblems(config);
    return problems.length > 0 ? { problems } : { config: plain(config) as RobotsConfig };
  } catch (failure) {
    // A message is cut to one line, unless it is of a kind that has its place or cause on the second.
    const message = messageOf(failure).replace(/^(ParseError.*?|.*:)\s*\n\s*/, "$1 ");
    return { failure: message.replace(/\n.*/s, "") };
  }
}

const [file = "", descriptor] = process.argv.splice(2);
writeFileSync(Number(descriptor), JSON.stringify(await replyFor(file)));
// The config may have left a timer or a socket open.
process.exit();
