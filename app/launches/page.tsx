import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { LaunchesScreen } from "@/components/launches/launches-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { launchesView } from "@/lib/audit/views/launches";

export const metadata: Metadata = { title: "Launches" };

const querySchema = z.object({ entry: z.string().optional().catch(undefined) });

export default async function LaunchesPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { entry } = querySchema.parse(await searchParams);
  return <LaunchesScreen view={launchesView(servedWorkspace(), entry)} />;
}
