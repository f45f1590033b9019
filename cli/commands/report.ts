import { z } from "zod";
import { buildReport } from "@/lib/audit/report/report";
import { recordScan } from "@/lib/audit/rescan";
import { listLedgerProblems, readStandings } from "@/lib/audit/standing/standings";
import { summarize } from "@/lib/audit/summary";
import { ingestUsage } from "@/lib/audit/usage/ingest";
import { reportUsage } from "@/lib/audit/usage/report";
import { agentsView } from "@/lib/audit/views/agents";
import { openWorkspace } from "@/lib/audit/workspace";
import { StocktakeError } from "@/lib/model/base/errors";
import { formatSummary, SUMMARY_FORMATS, type SummaryRow } from "@/lib/model/ledger/summary";
import { writeMarkdownHead } from "@/lib/model/report/markdown";
import { writeReportPage } from "@/lib/model/report/page";
import { formatAgentsCsv } from "@/lib/model/views/agents-export";
import { currentEnvironment } from "../environment";
import { parseFlags, parseWorkspaceOptions } from "../flags";
import { printWarnings, warnOfUnread } from "../problems";
import { withProgress } from "../progress";
import { print, warn } from "../terminal";

const reportFlags = z.object({ format: z.enum([...SUMMARY_FORMATS, "html"]), changed: z.boolean().default(false) });

export async function run(dir: string | undefined, flags: unknown): Promise<void> {
  const { format, changed } = parseFlags(reportFlags, flags);
  if (format === "html" && changed)
    throw new StocktakeError(
      "usage",
      "The HTML report covers the whole audit. Leave out --changed, or choose another format.",
    );
  const workspace = openWorkspace(parseWorkspaceOptions(dir, flags), currentEnvironment());
  try {
    recordScan(workspace);
    await withProgress((onProgress) => ingestUsage(workspace, onProgress));
    warnOfUnread(workspace.scan);
    printWarnings(listLedgerProblems(workspace));
    printWarnings(readStandings(workspace).ledgers.flatMap((ledger) => ledger.oddities));
    printWarnings(reportUsage(workspace).sources.flatMap(({ path, message }) => (message ? { path, message } : [])));

    const summary = summarize(workspace);
    if (summary.rows.length === 0 && summary.unread.length > 0)
      throw new StocktakeError("bad-input", "No definition could be read, so there is nothing to report.");
    if (summary.rows.length === 0) warn("No agent is defined here. Name a config root, a project or a plugin.");
    const isWanted = ({ needsReview }: SummaryRow): boolean => !changed || needsReview !== null;
    if (format === "md" && !changed) print(`${writeMarkdownHead(buildReport(workspace, summary))}\n`);
    if (format === "html") print(writeReportPage(buildReport(workspace, summary)));
    else if (format === "csv") print(formatAgentsCsv(agentsView(workspace).rows.filter(isWanted)));
    else print(formatSummary({ ...summary, rows: summary.rows.filter(isWanted) }, format));
  } finally {
    workspace.close();
  }
}
