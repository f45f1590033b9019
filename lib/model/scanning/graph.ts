import type { Definition, HostId } from "../agents/agent";

/** "possible" is a word that may or may not stand for the agent. */
export const REFERENCE_KINDS = ["launch", "mention", "possible"] as const;
export type ReferenceKind = (typeof REFERENCE_KINDS)[number];

export type ReachedBy = "name" | "description";

/** A skill's supporting files count as "skill". */
export type SourceKind = "skill" | "command" | "rule" | "hook" | "memory" | "settings" | "agent" | "other";

/** Where a name stands, by offsets into the whole file. */
export interface NameSpan {
  start: number;
  end: number;
  /** It is the name of the agent's file, as in `agents/scout.md`. */
  isFile: boolean;
}

/** A line that launches or names something. */
export interface Reference {
  kind: ReferenceKind;
  source: SourceKind;
  path: string;
  line: number;
  text: string;
  /** What a person types to get here, such as "/kit:plan", the nearest first. It takes every agent's launches. */
  listEntries(): readonly string[];
  /** The id of the agent whose text holds the line. */
  fromAgent: string | null;
  isEditable: boolean;
  /** The names on the line that surely stand for it. */
  spans: NameSpan[];
}

export interface Launch {
  /** The id of the agent that is launched. */
  agentId: string;
  reference: Reference;
}

/** A plugin's skill or command, by its full name. */
export interface PluginPart {
  kind: string;
  name: string;
}

export interface OutsideReference extends Reference {
  names: { kind: "agent" | "skill" | "command" | "MCP server"; name: string };
}

/** A launch of a name that no agent answers to. */
export interface MissingLaunch {
  host: HostId;
  /** The root whose config sets the level of the finding. */
  root: string;
  name: string;
  path: string;
  line: number;
  column: number;
}

export interface Search {
  files: readonly string[];
  folders: readonly string[];
  /** What could hold a reference and was not read. */
  leftOut: readonly { path: string; reason: string }[];
}

/** Who launches and names whom. Each answer is worked out when it is first asked for. */
export interface Graph {
  /** Launches first, then mentions, then possible ones. The agent may be of another scan, such as one now gone. */
  referencesTo(agent: Definition): readonly Reference[];
  /** "name" if something launches it by name. */
  reachedBy(agent: Definition): ReachedBy;
  /** The launches in the agent's own text. */
  launchesFrom(agent: Definition): readonly Launch[];
  /** The launches in a command or skill and the files that it leads to, short of other agents. */
  launchesUnder(entry: string): readonly Launch[];
  /** The lines outside a plugin that name one of its agents, skills or commands. */
  referencesInto(plugin: string): readonly OutsideReference[];
  /** The lines that name these skills and commands of a plugin, which this scan need not hold. */
  referencesToParts(plugin: string, parts: readonly PluginPart[]): readonly OutsideReference[];
  readonly missing: readonly MissingLaunch[];
  readonly search: Search;
}
