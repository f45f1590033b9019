import path from "node:path";
import { StocktakeError } from "@/lib/model/base/errors";
import type { Environment } from "@/lib/model/scanning/disk";

/** The system's folder for data and never its cache, since the database holds the only copy of a removed file. */
export function chooseDataDir(given: string | undefined, { cwd, home, variables }: Environment): string {
  const chosen = given || variables.AGENT_STOCKTAKE_DATA_DIR;
  if (chosen) return path.resolve(cwd, chosen);
  if (home === null)
    throw new StocktakeError("usage", "There is no home folder to keep the database in. Name one with --data-dir.");
  // Only now, since it throws as it loads where there is no home.
  const { default: envPaths }: typeof import("env-paths") = require("env-paths");
  return envPaths("agent-stocktake", { suffix: "" }).data;
}
