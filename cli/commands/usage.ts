import { z } from "zod";
import { ingestUsage } from "@/lib/audit/usage/ingest";
import { listUsageRows, toSkillUsageJson, toUsageJson } from "@/lib/audit/usage/output";
import { reportUsage } from "@/lib/audit/usage/report";
import { reportSkillUsage } from "@/lib/audit/usage/skills";
import { openWorkspace } from "@/lib/audit/workspace";
import { currentEnvironment } from "../environment";
import { parseFlags, parseWorkspaceOptions } from "../flags";
import { warnOfUnread } from "../problems";
import { withProgress } from "../progress";
import { print, printJson, warn } from "../terminal";
import { usageText } from "../usage-text";

const usageFlags = z.object({ json: z.boolean().default(false) });

export async function run(dir: string | undefined, flags: unknown): Promise<void> {
  const { json } = parseFlags(usageFlags, flags);
  const workspace = openWorkspace(parseWorkspaceOptions(dir, flags), currentEnvironment());
  try {
    warnOfUnread(workspace.scan);
    await withProgress((onProgress) => ingestUsage(workspace, onProgress));
    const report = reportUsage(workspace);
    const rows = listUsageRows(workspace.scan, report);
    if (json) {
      for (const { path, message } of report.sources) if (message) warn(`${path}: ${message}`);
      printJson({ ...toUsageJson(report, rows), ...toSkillUsageJson(workspace.scan, reportSkillUsage(workspace)) });
    } else print(usageText(report, rows, workspace.environment.home));

    // Logs that were asked for by name, and of which none could be read.
    const logs = workspace.options.usageLogs ? report.sources.filter((source) => source.kind === "log") : [];
    if (logs.length > 0 && logs.every(({ status }) => status === "missing" || status === "unreadable"))
      process.exitCode = 2;
  } finally {
    workspace.close();
  }
}
