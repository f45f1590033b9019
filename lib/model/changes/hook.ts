import { z } from "zod";

export const HOOK_NAMES = ["usage", "lint"] as const;
export type HookName = (typeof HOOK_NAMES)[number];

export const hookRequestSchema = z.object({ hook: z.enum(HOOK_NAMES), direction: z.enum(["install", "uninstall"]) });
export type HookRequest = z.infer<typeof hookRequestSchema>;
