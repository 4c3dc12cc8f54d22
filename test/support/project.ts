import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { binaryIn, commandIn } from "./cli.js";
import { folderWith } from "./folder.js";

export const CONFIG =
  'groups:\n  - userAgent: "*"\n    disallow: /cart\nenvironments:\n  staging: { hosts: staging.example, hide: disallow }\n';
export const TEXT = "User-agent: *\nDisallow: /cart\n";

export function project(files = { "robots.config.yaml": CONFIG }) {
  // Inside the repository, so that a config that is code can import robotsmith.
  const folder = folderWith(files, resolve(".tmp"));
  return {
    folder,
    robotsmith: commandIn(folder),
    binary: binaryIn(folder),
    read: (name) => readFileSync(join(folder, name), "utf8"),
  };
}
