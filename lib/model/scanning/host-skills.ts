import type { Definition } from "../agents/agent";
import type { Hazard } from "../changes/hazard";
import type { ScanContext } from "./scan-context";

/** Text that has been made fit for a new place, and what the reviewer should know about that. */
export interface MovedText {
  text: string;
  notes: string[];
  /** What belongs to the agent, and cannot move with its text. */
  losses?: string[];
}

/** An agent as a skill. */
export interface Skill {
  /** Where skills live, or null where the reviewer has to say. */
  folder: string | null;
  name: string;
  text: string;
  notes?: string[];
}

/** For a host in which a skill is more than text. */
export interface SkillRules {
  /** A sentence on what else answers to `name`, in any scope, if the agent became a skill of that name. */
  findClash(agent: Definition, name: string, context: ScanContext): string | null;
  /** What a skill of this text would do that the agent did not. */
  listHazards(text: string): Hazard[];
  /** The same skill, kept out of the list that every session pays for. */
  unlist(text: string): string;
  /** The tools that the skill may use unasked, and its text without that grant. */
  findGrant(text: string): { tools: string; textWithout: string } | null;
}
