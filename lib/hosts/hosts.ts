import type { HostId } from "@/lib/model/agents/agent";
import type { Host } from "@/lib/model/scanning/host";
import { agentScript } from "./agent-script/host";
import { claudeCode } from "./claude-code/host";
import { codex } from "./codex/host";
import { copilot } from "./copilot/host";
import { cursor } from "./cursor/host";
import { gemini } from "./gemini/host";
import { workInPlace } from "./in-place";
import { openCode } from "./opencode/host";

export const DEFAULT_HOST = claudeCode;

export const HOSTS: readonly Host[] = [DEFAULT_HOST, openCode, agentScript, copilot, gemini, cursor, codex];

export const PLACES = HOSTS.map((host) => host.places);

export function hostWithId(id: HostId): Host {
  const found = HOSTS.find((host) => host.id === id);
  if (!found) throw new Error(`The host ${id} is not registered.`);
  return workInPlace(found);
}
