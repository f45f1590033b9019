"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { served } from "@/lib/audit/served";
import type { Result } from "@/lib/model/base/result";
import { performAndRefresh } from "./perform";

/** Null goes back to where the command was started. */
export async function openProjectAction(project: string | null): Promise<Result> {
  const result = await performAndRefresh(z.string().nullable(), project, (_, path) => served().openProject(path));
  return result.ok ? redirect("/") : result;
}

export async function leaveDemoAction(): Promise<Result> {
  const result = await performAndRefresh(z.null(), null, served().leaveDemo);
  return result.ok ? redirect("/") : result;
}
