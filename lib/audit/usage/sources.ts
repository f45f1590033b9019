import path from "node:path";
import type { HostId } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import type { Environment } from "@/lib/model/scanning/disk";
import type { UsageSource } from "@/lib/model/usage";
import type { Workspace } from "../context";

export interface SourcePlace {
  kind: UsageSource["kind"];
  path: string;
  /** Whose launches it records. */
  host: HostId;
  /** Given with `--usage`: it is expected to exist, and all of it counts, whatever the project. */
  isNamed: boolean;
}

/** Where this workspace's usage is recorded. Of two sources for one host, the one that knows more comes first. */
export function sourcePlacesOf({ scan, options, environment }: Workspace): SourcePlace[] {
  const { kind, userRoot } = scan.target;
  const named = unique((options.usageLogs ?? []).map((file) => path.resolve(environment.cwd, file)));
  const places: SourcePlace[] = [];

  if (named.length === 0 && ["everywhere", "config-root", "project", "checkout"].includes(kind)) {
    const common = { host: "claude-code", isNamed: false } as const;
    places.push({ ...common, kind: "transcripts", path: path.join(userRoot, "projects") });
    places.push({ ...common, kind: "log", path: path.join(userRoot, "metrics", "agent-usage.jsonl") });
  }
  const database = scan.facts.opencode?.assumed && (scan.facts.opencode.database ?? formerDatabase(environment));
  if (database && ["everywhere", "host-root", "project"].includes(kind))
    places.push({ kind: "opencode", path: database, host: "opencode", isNamed: false });

  const host = scan.target.host ?? "claude-code";
  return [...places, ...named.map((file): SourcePlace => ({ kind: "log", path: file, host, isNamed: true }))];
}

/** Where OpenCode's database would be. The scan names only one that exists, and its events outlive it. */
function formerDatabase({ cwd, home, variables }: Environment): string | null {
  const data = variables.XDG_DATA_HOME || (home && path.join(home, ".local", "share"));
  return data ? path.resolve(cwd, data, "opencode", variables.OPENCODE_DB || "opencode.db") : null;
}
