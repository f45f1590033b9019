import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SessionScreen } from "@/components/session/session-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { sessionView } from "@/lib/audit/views/session";

export const metadata: Metadata = { title: "What a session starts with" };

export default function SessionPage(): ReactNode {
  return <SessionScreen view={sessionView(servedWorkspace())} />;
}
