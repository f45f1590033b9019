import { z } from "zod";
import { ledgerProblemsOf } from "@/lib/audit/ledgers";
import { recordScan } from "@/lib/audit/rescan";
import { summaryOf } from "@/lib/audit/summary";
import { ingestUsage } from "@/lib/audit/usage/ingest";
import { openWorkspace } from "@/lib/audit/workspace";
import { formatSummary, SUMMARY_FORMATS } from "@/lib/model/summary";
import { currentEnvironment } from "../environment";
import { parseFlags, workspaceOptionsOf } from "../flags";
import { warnOfUnread } from "../problems";
import { print } from "../terminal";

const reportFlags = z.object({ format: z.enum(SUMMARY_FORMATS), changed: z.boolean().default(false) });

export async function run(dir: string | undefined, flags: unknown): Promise<void> {
  const { format, changed } = parseFlags(reportFlags, flags);
  const workspace = openWorkspace(workspaceOptionsOf(dir, flags), currentEnvironment());
  try {
    recordScan(workspace);
    await ingestUsage(workspace);
    const { unreadable, problems } = workspace.scan;
    warnOfUnread({ unreadable, problems: [...problems, ...ledgerProblemsOf(workspace)] });
    const summary = summaryOf(workspace);
    print(formatSummary({ ...summary, rows: summary.rows.filter((row) => !changed || row.needsReview) }, format));
  } finally {
    workspace.close();
  }
}
