import os from "node:os";
import type { Environment } from "@/lib/model/disk";

export function currentEnvironment(): Environment {
  return { cwd: process.cwd(), home: homeFolder(), platform: process.platform, variables: process.env };
}

function homeFolder(): string | null {
  try {
    return os.homedir() || null;
  } catch {
    return null;
  }
}
