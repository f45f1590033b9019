import path from "node:path";
import { memoize, unique } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { HostUsage } from "@/lib/model/scanning/host";
import type { SourcePlace } from "@/lib/model/scanning/host-usage";
import { logAt } from "@/lib/usage/log/place";
import { DEFAULT_CLEANUP_PERIOD_DAYS } from "../catalog/catalog";
import { findConfigFolders } from "../layout/folders";
import { loadAgent } from "../loading/loader";

const readListedName = memoize((file: TextFile): string[] => {
  const { name, skip } = loadAgent(file.text, file.encoding);
  return name === null || skip ? [] : [name];
});

export const usage: HostUsage = {
  listSources({ target, facts }, _, hasNamedLogs): SourcePlace[] {
    if (hasNamedLogs || !["everywhere", "config-root", "project", "checkout"].includes(target.kind)) return [];
    const keptDays = facts["claude-code"]?.cleanupPeriodDays ?? DEFAULT_CLEANUP_PERIOD_DAYS;
    return [
      {
        kind: "transcripts",
        label: "Transcripts",
        path: path.join(target.userRoot, "projects"),
        isComplete: true,
        read: async (projects, reading) => (await import("./read")).readTranscripts(projects, keptDays, reading),
      },
      {
        ...logAt(path.join(target.userRoot, "metrics", "agent-usage.jsonl")),
        advice: "To keep a log from now on, run: agent-stocktake hook install usage",
      },
    ];
  },

  findProjectAgents(project, context): string[] {
    const { disk, environment, target } = context;
    const folders = findConfigFolders({
      ...context,
      environment: { ...environment, cwd: project },
      target: { ...target, kind: "everywhere", path: project },
    });
    const names = folders
      .filter(({ scope }) => scope === "project")
      .flatMap((folder) => {
        const agents = path.join(folder.path, "agents");
        const { files } = disk.walk(agents, (name) => name.endsWith(".md"));
        return files.map((file) => disk.read(path.join(agents, file)));
      })
      .flatMap((file) => (file.ok ? readListedName(file) : []));
    return unique(names).sort();
  },
};
