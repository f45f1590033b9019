import { hash } from "node:crypto";
import type { DialectId } from "@/lib/model/agent";

export function sha256Of(text: string): string {
  return hash("sha256", text);
}

/** `parts` must not depend on the working directory or on a plugin's version. */
export function agentId(dialect: DialectId, ...parts: string[]): string {
  return sha256Of([dialect, ...parts].join("\0")).slice(0, 16);
}
