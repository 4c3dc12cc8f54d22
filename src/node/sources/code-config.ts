import { resolve } from "node:path";
import type { RobotsConfig } from "../../core/config/schema/types.js";
import { messageOf } from "../../core/wording.js";
import { fileError } from "../read-file.js";

export async function importConfig(file: string): Promise<RobotsConfig> {
  const { createJiti } = await import("jiti");
  try {
    return await createJiti(import.meta.url, { fsCache: false, interopDefault: false }).import(
      resolve(file),
      { default: true },
    );
  } catch (failure) {
    throw fileError(
      file,
      "unreadable-file",
      `Cannot load the config: ${messageOf(failure).split("\n", 1)[0]}`,
    );
  }
}
