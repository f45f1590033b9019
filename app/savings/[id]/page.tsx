import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { answerSwitchAction } from "@/app/actions/savings";
import { orNotFound } from "@/app/or-not-found";
import { SwitchScreen } from "@/components/savings/switch-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { previewSwitch } from "@/lib/audit/switches/preview";

export const metadata: Metadata = { title: "Savings" };

const querySchema = z.object({
  in: z.string().optional().catch(undefined),
  review: z.string().regex(/^\w+$/).nullable().catch(null),
});

interface SwitchPageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}

export default async function SwitchPage({ params, searchParams }: SwitchPageProps): Promise<ReactNode> {
  const { id } = await params;
  const query = querySchema.parse(await searchParams);
  const preview = orNotFound(() => previewSwitch(servedWorkspace(), { id, projects: query.in?.split(",") ?? null }));
  return <SwitchScreen key={id} preview={preview} review={query.review} answer={answerSwitchAction} />;
}
