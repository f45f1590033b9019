import type { Metadata } from "next";
import type { ReactNode } from "react";
import { orNotFound } from "@/app/or-not-found";
import { AgentScreen } from "@/components/agent/agent-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { agentView } from "@/lib/audit/views/agent";

export const metadata: Metadata = { title: "Agent" };

export default async function AgentPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <AgentScreen view={orNotFound(() => agentView(servedWorkspace(), id))} />;
}
