import type { Metadata } from "next";
import type { ReactNode } from "react";
import { closeAuditAction } from "@/app/actions/audit";
import { writeReportAction } from "@/app/actions/report";
import { SummaryScreen } from "@/components/decide/summary-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { auditSummaryView } from "@/lib/audit/views/decide";

export const metadata: Metadata = { title: "Summary" };

export default function SummaryPage(): ReactNode {
  return (
    <SummaryScreen
      view={auditSummaryView(servedWorkspace())}
      closeAudit={closeAuditAction}
      writeReport={writeReportAction}
    />
  );
}
