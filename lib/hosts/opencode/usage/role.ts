import type { HostUsage } from "@/lib/model/scanning/host";
import type { SourcePlace } from "@/lib/model/scanning/host-usage";
import { locateDatabase } from "../layout/database";

export const usage: HostUsage = {
  listSources({ target, facts }, environment): SourcePlace[] {
    // The scan names only one that exists, and its events outlive it.
    const database = facts.opencode?.assumed && (facts.opencode.database ?? locateDatabase(environment));
    if (!database || !(target.host === "opencode" || ["everywhere", "project"].includes(target.kind))) return [];
    const read: SourcePlace["read"] = async (file, reading) => (await import("./read")).readOpenCode(file, reading);
    return [{ kind: "opencode", label: "OpenCode", path: database, read }];
  },
};
