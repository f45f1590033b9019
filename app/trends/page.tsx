import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TrendsScreen } from "@/components/trends/trends-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { trendsView } from "@/lib/audit/views/trends";

export const metadata: Metadata = { title: "Trends" };

export default function TrendsPage(): ReactNode {
  return <TrendsScreen view={trendsView(servedWorkspace())} />;
}
