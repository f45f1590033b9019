import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { OverlapScreen } from "@/components/overlap/overlap-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { overlapView } from "@/lib/audit/views/overlap";
import { recordSplitAction } from "../actions/review";

export const metadata: Metadata = { title: "Overlap" };

const querySchema = z.object({
  page: z.coerce.number().int().min(1).catch(1),
  show: z.literal("intended").optional().catch(undefined),
});

export default async function OverlapPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { page, show } = querySchema.parse(await searchParams);
  const showIntended = show === "intended";
  return (
    <OverlapScreen
      view={overlapView(servedWorkspace(), { page, showIntended })}
      showIntended={showIntended}
      recordSplit={recordSplitAction}
    />
  );
}
