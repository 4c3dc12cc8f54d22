/** The program that `importConfig` starts. Its argument is the config's path. */
import { writeFileSync } from "node:fs";
import { serialize } from "node:v8";
import { createJiti, type Jiti } from "jiti";
import { messageOf } from "../../core/wording.js";
import { pack, REPLY_DESCRIPTOR, type Reply } from "./reply.js";

function loaderFor(file: string): Jiti {
  try {
    return createJiti(file, { fsCache: false, tsconfigPaths: true });
  } catch {
    // A tsconfig.json may extend a package that is not installed, and most configs need neither.
    return createJiti(file, { fsCache: false });
  }
}

const [file = ""] = process.argv.splice(2);
const reply: Reply = await loaderFor(file)
  .import(file, { default: true })
  .then((config) => ({ config: pack(config) }))
  .catch((failure) => ({ failure: messageOf(failure).replace(/\n.*/s, "") }));
writeFileSync(REPLY_DESCRIPTOR, serialize(reply));
// The config may have left a timer or a socket open.
process.exit();
