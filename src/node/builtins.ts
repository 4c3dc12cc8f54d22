/**
 * Node's modules, for the files that an app loads. An import would also load every part that a
 * module keeps for later, such as the streams of `node:fs`, and `node:net` in apps that verify no bot.
 */

export const fs = () => process.getBuiltinModule("node:fs");
export const net = () => process.getBuiltinModule("node:net");
export const dns = () => process.getBuiltinModule("node:dns/promises");
