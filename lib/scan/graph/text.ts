import type { Definition, HostId } from "@/lib/model/agents/agent";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { SourceKind } from "@/lib/model/scanning/graph";
import type { Area, LaunchSyntax, Reach } from "@/lib/model/scanning/launching";
import type { Companion } from "@/lib/model/scanning/scan";

/** What one host found, and how it launches. */
export interface HostFiles {
  host: HostId;
  syntax: LaunchSyntax;
  definitions: readonly Definition[];
  companions: readonly Companion[];
  reach: Reach;
}

/** A file that a host could be led to read. */
export interface Text {
  file: TextFile;
  source: SourceKind;
  /** The first is the one whose syntax it is read in. */
  hosts: [HostFiles, ...HostFiles[]];
  /** The innermost areas around it. Several plugins can share one folder. */
  areas: readonly Area[];
  isEditable: boolean;
  /** The agents that it defines. */
  agents: Definition[];
  /** What a person types to run it, if it is a command or a skill. */
  entry: string | null;
  /** Whether a host loads it, or something that a host loads leads to it. */
  isReached: boolean;
  /** The files that it includes or points to, and for a skill all of its folder. */
  leadsTo: Text[];
}
