import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { SavingsScreen } from "@/components/savings/savings-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { savingsView } from "@/lib/audit/views/savings";

export const metadata: Metadata = { title: "Savings" };

const querySchema = z.object({
  done: z.coerce.number().int().optional().catch(undefined),
  at: z.string().optional().catch(undefined),
  review: z.string().optional().catch(undefined),
});

export default async function SavingsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { done, at, review } = querySchema.parse(await searchParams);
  return (
    <SavingsScreen view={savingsView(servedWorkspace(), done)} focusId={at} cameFromReview={review !== undefined} />
  );
}
