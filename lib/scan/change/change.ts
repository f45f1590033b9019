import type { Agent } from "@/lib/model/agents/agent";
import type { Report, RuleInfo } from "@/lib/model/agents/finding";
import type { Config } from "@/lib/model/scanning/config";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Scan } from "@/lib/model/scanning/scan";

export interface Side {
  /** Whole, with what is excluded. */
  scan: Scan;
  disk: Disk;
  /** Those that are not excluded. */
  agents: Agent[];
}

/** One layout at the base and in the working tree. */
export interface Change {
  before: Side;
  after: Side;
  /** The same agent on the other side, under whatever name or path. Asked with an agent of either side. */
  counterparts: ReadonlyMap<Agent, Agent>;
  /** Today's path of each file that was renamed. */
  renamed: ReadonlyMap<string, string>;
  /** Whether the file is among the paths that were named. */
  isWanted(file: string): boolean;
  isExcluded(file: string): boolean;
  /** From `--budget`. */
  budget: number | undefined;
  configOf(root: string): Config;
}

export interface ChangeReport extends Report {
  /** The agent that the change touched. Its root sets the level, and naming its file shows the report. */
  about: Agent;
}

/** Its examples hold both trees, under `before/` and `after/`. */
export interface ChangeRule extends RuleInfo {
  check(change: Change): ChangeReport[];
}

/** What the JSON gives as the `dialect` of these rules, which hold for every host. */
export const CHANGE_RULES_ID = "change";

export function defineChangeRule(rule: Omit<ChangeRule, "host" | "group" | "topic">): ChangeRule {
  return { ...rule, id: `change/${rule.id}`, host: CHANGE_RULES_ID, group: "With lint --base", topic: "integrity" };
}

export function atDescription(agent: Agent): Omit<ChangeReport, "message"> {
  return { about: agent, path: agent.path, line: agent.descriptionLines?.start ?? agent.excerpt.firstLine, column: 1 };
}

/** An agent's file, for a rule's example. */
export function writeExample(name: string, description: string, body = "Say what you find."): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;
}
