import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { QueueDone } from "@/components/review/queue-done";
import { findResumePoint } from "@/lib/audit/review/resume";
import { servedWorkspace } from "@/lib/audit/served";
import { auditSummaryView } from "@/lib/audit/views/decide";

export const metadata: Metadata = { title: "Review" };

export default function NextReviewPage(): ReactNode {
  const workspace = servedWorkspace();
  const next = findResumePoint(workspace);
  return next ? redirect(`/review/${next.id}`) : <QueueDone view={auditSummaryView(workspace)} />;
}
