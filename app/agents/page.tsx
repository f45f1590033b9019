import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AgentsScreen } from "@/components/agents/agents-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { agentsView } from "@/lib/audit/views/agents";
import { startAuditAction } from "../actions/audit";

export const metadata: Metadata = { title: "Agents" };

export default function AgentsPage(): ReactNode {
  return <AgentsScreen view={agentsView(servedWorkspace())} startAudit={startAuditAction} />;
}
