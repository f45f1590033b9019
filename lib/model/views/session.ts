import type { HostId } from "../agents/agent";
import type { ListBudget, ResidentKind } from "../agents/resident";

/** Skills and commands are one kind here, since they share one list. */
export const COST_KINDS = { agents: "Agents", skills: "Skills and commands", memory: "Memory files" } as const;
export type CostKind = keyof typeof COST_KINDS;
export type Cost = Record<CostKind, number>;

/** A scope, or one plugin. */
export interface CostSource {
  /** Its section on the page of what a session starts with. */
  anchor: string;
  label: string;
  isPlugin: boolean;
  cost: Cost;
  tokens: number;
  /** How many are listed, and where the table has them. */
  agents: number;
  agentsHref: string;
}

/** Where the tokens go that one host sends before the first word. */
export interface SessionCost {
  host: HostId;
  hostLabel: string;
  paidIn: string;
  cost: Cost;
  tokens: number;
  /** Its skills and memory files are not read, so their zeros mean nothing. */
  countsAgentsOnly: boolean;
  /** The heaviest first. */
  sources: CostSource[];
  budgets: ListBudget[];
  notCounted: string[];
}

export interface ResidentRow {
  kind: ResidentKind;
  name: string;
  path: string;
  sent: boolean;
  note: string | null;
  listingLine: string | null;
  tokens: number;
  /** Null for a memory file. */
  use: { uses: number; typed: number; projects: string[] } | null;
  /** The sizes of model on which its description is dropped. */
  droppedOn: string[];
}

export interface SessionView {
  hosts: SessionCost[];
  /** By the anchor of their source, the heaviest first. */
  rows: Record<string, ResidentRow[]>;
  /** For the use of skills and commands. */
  coveredDays: number;
}

/** `hostLabel` is null for someone with one host. */
export function describeSessions(hostLabel: string | null): string {
  return hostLabel ? `every ${hostLabel} session` : "every session";
}
