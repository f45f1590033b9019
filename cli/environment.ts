import fs from "node:fs";
import os from "node:os";
import type { Environment } from "@/lib/model/scanning/disk";

export function currentEnvironment(): Environment {
  const variables = {
    ...process.env,
    // Windows spells it `Path`, which only `process.env` itself makes up for.
    PATH: process.env.PATH,
    // An installed hook starts the command by these two.
    AGENT_STOCKTAKE_NODE: process.execPath,
    AGENT_STOCKTAKE_BIN: process.argv[1] && fs.realpathSync(process.argv[1]),
  };
  return { cwd: process.cwd(), home: homeFolder(), platform: process.platform, variables };
}

function homeFolder(): string | null {
  try {
    return os.homedir() || null;
  } catch {
    return null;
  }
}
