import { z } from "zod";
import type { HostId } from "../agents/agent";
import { confirmedSchema } from "./hazard";

export const SWITCH_KINDS = ["plugin-off", "plugin-only", "agent-off", "agent-move"] as const;
export type SwitchKind = (typeof SWITCH_KINDS)[number];

export const MAX_SWITCH_REASON = 2_000;

/** A switch that was made. */
export interface SwitchRecord {
  changeId: number;
  kind: SwitchKind;
  host: HostId;
  /** The plugin or the agent. */
  name: string;
  title: string;
  /** Where it still loads. For display, with `~` for the home. */
  projects: string[];
  /** Empty if none was given. */
  reason: string;
  /** What it took out of a session when it was made, net; and the agents' part of that. */
  tokens: number;
  agentTokens: number;
  /** What the records said of its use then, such as "No use in the 28 days covered". */
  use: string;
  at: number;
  /** False once it has been turned back, here or by hand. */
  isInForce: boolean;
}

/** It holds no path: a project goes by an id, and only those that the preview offered count. */
export const switchRequestSchema = z.object({
  id: z.string().max(200),
  /** Null leaves the choice of projects to the preview. */
  projects: z.array(z.string().max(200)).max(1_000).nullable(),
});
export type SwitchRequest = z.infer<typeof switchRequestSchema>;

export const switchAnswerSchema = switchRequestSchema.extend({
  digest: z.string().max(200),
  reason: z.string().max(MAX_SWITCH_REASON),
  confirmed: confirmedSchema,
});
export type SwitchAnswer = z.infer<typeof switchAnswerSchema>;
