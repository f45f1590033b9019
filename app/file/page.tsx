import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { orNotFound } from "@/app/or-not-found";
import { FileScreen } from "@/components/launches/file-screen";
import { servedWorkspace } from "@/lib/audit/served";
import { fileView } from "@/lib/audit/views/launches";

export const metadata: Metadata = { title: "File" };

const querySchema = z.object({ path: z.string().catch(""), line: z.coerce.number().int().min(1).catch(1) });

export default async function FilePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { path, line } = querySchema.parse(await searchParams);
  return <FileScreen view={orNotFound(() => fileView(servedWorkspace(), path, line))} focus={line} />;
}
