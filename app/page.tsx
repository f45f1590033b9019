import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OverviewScreen } from "@/components/overview/overview-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { overviewView } from "@/lib/audit/views/overview";
import { openDemoAction, startAuditAction } from "./actions/audit";
import { applyHookAction, previewHookAction } from "./actions/harness";
import { openProjectAction } from "./actions/projects";

export const metadata: Metadata = { title: "Overview · Agent Stocktake" };

export default function OverviewPage(): ReactNode {
  const actions = {
    startAudit: startAuditAction,
    openDemo: openDemoAction,
    openProject: openProjectAction,
    previewHook: previewHookAction,
    applyHook: applyHookAction,
  };
  return <OverviewScreen view={overviewView(servedWorkspace())} actions={actions} />;
}
