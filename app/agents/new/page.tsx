import type { Metadata } from "next";
import type { ReactNode } from "react";
import { createAgentAction, previewNewAgentAction } from "@/app/actions/harness";
import { NewAgentForm } from "@/components/new-agent/new-agent-form";
import { listLocations } from "@/lib/audit/scaffold/destination";
import { servedWorkspace } from "@/lib/audit/served";

export const metadata: Metadata = { title: "New agent" };

export default function NewAgentPage(): ReactNode {
  return (
    <NewAgentForm
      locations={listLocations(servedWorkspace())}
      preview={previewNewAgentAction}
      create={createAgentAction}
    />
  );
}
