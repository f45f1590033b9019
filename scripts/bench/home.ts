import fs from "node:fs";
import path from "node:path";
import { writeAgents } from "./agents";

/** As many as several large public collections hold together. */
export const USUAL_AGENTS = 481;

/** A throwaway home, in which the command sees nothing of the real one. */
export interface Home {
  path: string;
  /** Its `.claude`. */
  root: string;
  /** The whole environment for a process in it. */
  variables: Record<string, string | undefined>;
}

export function createHome(scratch: string, agents: number): Home {
  const home = fs.mkdtempSync(path.join(scratch, "home-"));
  const root = path.join(home, ".claude");
  writeAgents(path.join(root, "agents"), agents);
  const variables = {
    HOME: home,
    USERPROFILE: home,
    PATH: path.join(home, "bin"),
    AGENT_STOCKTAKE_DATA_DIR: path.join(home, "data"),
    AGENT_STOCKTAKE_MANAGED_DIR: path.join(home, "managed"),
  };
  return { path: home, root, variables };
}
