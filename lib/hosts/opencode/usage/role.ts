import path from "node:path";
import type { Environment } from "@/lib/model/scanning/disk";
import type { HostUsage } from "@/lib/model/scanning/host";
import type { SourcePlace } from "@/lib/model/scanning/host-usage";

export const usage: HostUsage = {
  listSources({ target, facts }, environment): SourcePlace[] {
    const database = facts.opencode?.assumed && (facts.opencode.database ?? formerDatabase(environment));
    if (!database || !(target.host === "opencode" || ["everywhere", "project"].includes(target.kind))) return [];
    const read: SourcePlace["read"] = async (file, reading) => (await import("./read")).readOpenCode(file, reading);
    return [{ kind: "opencode", label: "OpenCode", path: database, read }];
  },
};

/** Where the database would be. The scan names only one that exists, and its events outlive it. */
function formerDatabase({ cwd, home, variables }: Environment): string | null {
  const data = variables.XDG_DATA_HOME || (home && path.join(home, ".local", "share"));
  return data ? path.resolve(cwd, data, "opencode", variables.OPENCODE_DB || "opencode.db") : null;
}
