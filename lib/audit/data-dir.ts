import path from "node:path";
import { StocktakeError } from "@/lib/model/base/errors";
import type { Environment } from "@/lib/model/scanning/disk";

const NAME = "agent-stocktake";

/** The system's folder for data and never its cache, since the database holds the only copy of a removed file. */
export function dataDirOf(given: string | undefined, { cwd, home, platform, variables }: Environment): string {
  const chosen = given || variables.AGENT_STOCKTAKE_DATA_DIR;
  if (chosen) return path.resolve(cwd, chosen);
  if (home === null)
    throw new StocktakeError("usage", "There is no home folder to keep the database in. Name one with --data-dir.");
  if (platform === "darwin") return path.join(home, "Library", "Application Support", NAME);
  if (platform === "win32")
    return path.join(variables.LOCALAPPDATA || path.join(home, "AppData", "Local"), NAME, "Data");
  return path.join(variables.XDG_DATA_HOME || path.join(home, ".local", "share"), NAME);
}
