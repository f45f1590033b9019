import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RulesScreen } from "@/components/rules/rules-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { rulesView } from "@/lib/audit/views/rules";

export const metadata: Metadata = { title: "Rules" };

export default function RulesPage(): ReactNode {
  return <RulesScreen rules={rulesView(servedWorkspace())} />;
}
