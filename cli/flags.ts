import { z } from "zod";
import type { WorkspaceOptions } from "@/lib/audit/context";
import { StocktakeError } from "@/lib/model/base/errors";

export const scanFlags = z.object({
  strict: z.boolean().optional(),
  hosts: z.array(z.string()).optional(),
  hostFlags: z.record(z.string(), z.string().min(1)).optional(),
});

const workspaceFlags = scanFlags.extend({
  usage: z.array(z.string().min(1)).optional(),
  ledger: z.string().min(1).optional(),
  dataDir: z.string().min(1).optional(),
});

export function parseFlags<Flags>(schema: z.ZodType<Flags>, flags: unknown): Flags {
  const result = schema.safeParse(flags);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const flag = String(issue?.path.findLast((part) => typeof part === "string")).replace(
    /[A-Z]/g,
    (letter) => `-${letter.toLowerCase()}`,
  );
  throw new StocktakeError("usage", `--${flag}: ${issue?.message}`);
}

export function parseWorkspaceOptions(dir: string | undefined, flags: unknown): WorkspaceOptions {
  const { usage, ...rest } = parseFlags(workspaceFlags, flags);
  return { ...rest, dir: dir ?? null, usageLogs: usage };
}
