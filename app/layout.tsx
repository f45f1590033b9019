import type { Metadata } from "next";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import type { ReactNode } from "react";
import { Alerts } from "@/components/shell/alerts";
import { Elsewhere } from "@/components/shell/elsewhere";
import { Header } from "@/components/shell/header";
import { SkillGrants } from "@/components/shell/skill-grants";
import { listSkillGrants } from "@/lib/audit/decide/skill-grants";
import { servedWorkspace } from "@/lib/audit/served";
import { elsewhereView } from "@/lib/audit/views/projects";
import { shellView } from "@/lib/audit/views/shell";
import { rescanAction } from "./actions/audit";
import { leaveDemoAction, openProjectAction } from "./actions/projects";
import { answerSkillGrantAction } from "./actions/skill-grants";
import "./globals.css";

export const dynamic = "force-dynamic";
export const metadata: Metadata = {
  title: { default: "Agent Stocktake", template: "%s · Agent Stocktake" },
};

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  const view = shellView(servedWorkspace());
  return (
    <html lang="en" className="scroll-pt-24 scroll-pb-20">
      <head>
        {/* As metadata it is gone for a moment during a redirect, and the browser then asks for a favicon.ico. */}
        <link rel="icon" href="/icon.svg" />
      </head>
      <body className="flex min-h-dvh flex-col has-data-fills-window:h-dvh">
        <a href="#screen" className="sr-only z-40 bg-surface focus:not-sr-only focus:absolute focus:px-4 focus:py-3">
          Skip the navigation
        </a>
        <Header view={view} rescan={rescanAction} />
        <Elsewhere
          view={elsewhereView(servedWorkspace())}
          leaveDemo={leaveDemoAction}
          goBack={openProjectAction.bind(null, null)}
        />
        <Alerts view={view} />
        <SkillGrants grants={listSkillGrants(servedWorkspace())} answer={answerSkillGrantAction} />
        <main id="screen" className="flex min-h-0 flex-1 flex-col">
          <NuqsAdapter>{children}</NuqsAdapter>
        </main>
      </body>
    </html>
  );
}
