import type { HostId } from "../agents/agent";
import type { FileDiff } from "../changes/change";
import type { Hazard } from "../changes/hazard";
import type { SwitchRecord } from "../changes/switch";
import type { SearchView, ShownReference } from "./references";
import type { SessionCost } from "./session";

export interface SwitchLink {
  id: string;
  label: string;
}

export interface SavingRow extends SwitchLink {
  name: string;
  /** "plugin", or such as "user agent", with its host where there are several. */
  sort: string;
  /** What a plugin holds, its use, and what launches it, as far as the group's title leaves that open. */
  facts: string;
  /** What the records cannot tell, or what would break. */
  caution: string | null;
  /** Net, in each session that no longer loads it. */
  tokens: number;
  agentTokens: number;
}

export type SavingGroupId = "idle" | "launched" | "local" | "unmeasured" | "unseen" | "used";

export interface SavingGroup {
  id: SavingGroupId;
  title: string;
  note: string | null;
  rows: SavingRow[];
}

/** What Savings could save without touching anything that was used, or that something launches by name. */
export interface SavingsOffer {
  switches: number;
  /** The hosts that would save anything, the most first. No session saves for two. */
  byHost: { host: HostId; tokens: number }[];
  /** Switches of any kind, also of what is in use or unmeasured. */
  allSwitches: number;
}

export interface SwitchedOffRow extends Pick<SwitchRecord, "kind" | "name" | "reason" | "use" | "at"> {
  id: string;
  /** Given where there are several hosts. */
  hostLabel: string | null;
  /** "Off", or such as "Off in ~/shop" or "Only in ~/blog". */
  place: string;
  /** A stronger setting keeps it on in the project in view. */
  staysOnHere: boolean;
  /** What it saves today in the project in view. The rows of one host add up. */
  tokens: number;
}

export interface SavingsView {
  /** One for each host, the heaviest first. */
  sessions: Pick<SessionCost, "hostLabel" | "paidIn" | "cost" | "tokens" | "countsAgentsOnly">[];
  /** What limits the figures or the records. */
  caveats: string[];
  isMeasured: boolean;
  groups: SavingGroup[];
  off: SwitchedOffRow[];
  /** The change that was just made. `undoId` is the switch that takes it back. */
  receipt: { text: string; undoId: string | null } | null;
}

export interface SwitchPreview extends SwitchLink {
  title: string;
  takesReason: boolean;
  /** The other switches of the same agent or plugin. */
  others: SwitchLink[];
  agentId: string | null;
  facts: { label: string; lines: string[] }[];
  /** Null for a switch that only puts something back. */
  impact: { references: ShownReference[]; search: SearchView } | null;
  /** Where it is to go on loading. Null for a switch that has no such choice. */
  projects: { isSingle: boolean; offered: { id: string; path: string; uses: number; isChosen: boolean }[] } | null;
  notes: string[];
  warnings: string[];
  hazards: Hazard[];
  files: FileDiff[];
  digest: string;
  refusal: string | null;
  /** What it does to a session's tokens, in words. */
  effect: string;
  /** The row to go on from once this one is gone. */
  nextId: string | null;
}

/** An agent's switches, the likeliest first; or why it has none. */
export interface AgentSwitches {
  links: SwitchLink[];
  whyNone: string | null;
}
