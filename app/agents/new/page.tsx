import type { Metadata } from "next";
import type { ReactNode } from "react";
import { createAgentAction, previewNewAgentAction } from "@/app/actions/harness";
import { NewAgentForm } from "@/components/new-agent/new-agent-form";

export const metadata: Metadata = { title: "New agent" };

export default function NewAgentPage(): ReactNode {
  return <NewAgentForm preview={previewNewAgentAction} create={createAgentAction} />;
}
