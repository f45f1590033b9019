import { hash } from "node:crypto";
import type { HostId } from "@/lib/model/agents/agent";

export function hashText(text: string): string {
  return hash("sha256", text);
}

/** `parts` must not depend on the working directory or on a plugin's version. */
export function agentId(host: HostId, ...parts: string[]): string {
  return hashText([host, ...parts].join("\0")).slice(0, 16);
}
