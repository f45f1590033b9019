import type { LintSubject } from "@/lib/model/agents/finding";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { SettingsFault } from "../layout/settings-faults";
import type { Frontmatter } from "../parsing/frontmatter";
import type { AgentFile } from "./definition";
import type { Gateway } from "./gateway";

export interface AgentSubject extends LintSubject, AgentFile {
  kind: "agent";
  /** The agents of the same source that load, itself included. */
  siblings: readonly AgentFile[];
  /** Another file of the same source with the same name. */
  twin: AgentFile | null;
  knownNames: KnownNames;
  gateway: Gateway;
  context: ScanContext;
}

export interface SkillSubject extends LintSubject {
  kind: "skill";
  file: TextFile;
  frontmatter: Frontmatter;
}

/** A settings file that the host ignores. */
export interface SettingsSubject extends LintSubject {
  kind: "settings";
  fault: SettingsFault;
}

export type Subject = AgentSubject | SkillSubject | SettingsSubject;

/** What an agent could name and find. */
export interface KnownNames {
  /** Null where it cannot be told: the name belongs to a plugin that is out of view. */
  hasAgent(name: string): boolean | null;
  hasSkill(name: string): boolean | null;
  /** Whether every skill of that name has `disable-model-invocation`. */
  isManualSkill(name: string): boolean;
}
