import { folderWith } from "./folder.js";
import { freePort, start } from "./net.js";

/** Runs Varnish with its built-in rules in front of an app. Gives its URL. */
export async function startVarnish(appUrl) {
  const address = `127.0.0.1:${await freePort()}`;
  const args = ["-F", "-j", "none", "-T", "none", "-a", address, "-b", new URL(appUrl).host];
  await start("varnishd", [...args, "-n", folderWith(), "-s", "malloc,8m"], {
    ready: /Child starts/,
  });
  return `http://${address}`;
}
