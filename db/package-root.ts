import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that holds `drizzle/`, whether this runs from source or from a bundle in `dist/`. */
export function packageRoot(): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!fs.existsSync(path.join(folder, "drizzle")) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  return folder;
}
