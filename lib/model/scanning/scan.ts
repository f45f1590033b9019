import type { Agent, HostId, Scope } from "../agents/agent";
import type { AcceptedFinding, Checklist, Finding } from "../agents/finding";
import type { HostResident, ResidentItem } from "../agents/resident";
import type { Problem } from "../base/errors";
import type { Graph } from "./graph";

export interface ScanOptions {
  /** Null audits what the hosts would load in the current directory. */
  dir: string | null;
  /** Reads for these hosts alone. */
  hosts?: readonly HostId[];
  strict?: boolean;
  /** Replaces the catalog's tool names. */
  knownTools?: string[];
  dupThreshold?: number;
  /** The values of the hosts' own flags, by name. */
  hostFlags?: Record<string, string>;
}

export interface Target {
  kind:
    | "everywhere"
    /** Holds the default host's `agents/`. */
    | "config-root"
    /** Laid out like the user's folder of another host. */
    | "host-root"
    | "project"
    /** A plugin or a marketplace. */
    | "checkout"
    | "plain"
    /** One file outside any known layout. */
    | "file";
  /** Whose folder a "host-root" is. */
  host?: HostId;
  /** The working directory, the root, the project, the checkout, the folder or the file, by kind. */
  path: string;
  /** Where the ledger and the config live, unless a scope has its own. */
  root: string;
  /** The default host's user folder, or the one that was named in its place. */
  userRoot: string;
}

/** A folder with a ledger of its own. */
export interface Root {
  path: string;
  /** The project or checkout that its ledger's paths are relative to; null where they start from the home. */
  base: string | null;
}

/** A file of the harness that is not an agent, but may name one or do its job. */
export interface Companion {
  kind: "skill" | "command" | "rule" | "hook" | "memory" | "settings";
  host: HostId;
  scope: Scope;
  path: string;
  name: string;
  /** Empty but for skills and commands. */
  description: string;
  editable: boolean;
}

export interface UnreadableDefinition {
  file: string;
  path: string;
  reason: "too-big" | "unreadable";
  message: string;
}

export interface ScanProblem extends Problem {
  /** The scope whose agents may be other than shown. */
  unknownScope?: Scope;
}

export interface Registry {
  knownTools: { source: "embedded" | "override"; asOf: string | null; count: number };
  mcpServers: string[];
  mcpConfigFiles: { path: string; status: "ok" | "unparsable" | "unreadable"; serverCount: number }[];
}

export const APART = {
  "launched-by-name": "each is launched by name, so no request has to choose",
  "one-names-the-other": "one names the other, so their author has split the work",
  "reviewer-and-fixer": "one reviews and the other fixes",
  "generic-words": "they share only general words",
} as const;
export type Apart = keyof typeof APART;

/** Two agents by id; or, in `Scan.skillOverlaps`, an agent's id and a companion's path. */
export interface Pair {
  a: string;
  b: string;
  similarity: number;
  sharedTerms: string[];
  /** Why two agents are only related, however much their subjects agree. */
  apart?: Apart;
}

const SAME_JOB_FROM = 0.7;

/** Below this, most overlaps turn out to be two jobs in one field. They are shown as related. */
export function isSameJob({ similarity, apart }: Pair): boolean {
  return similarity >= SAME_JOB_FROM && !apart;
}

/** The version of a host that its files were read as. */
export interface AssumedVersion {
  version: number;
  because: string;
}

/** What a host knows beyond its agents. */
export interface HostFacts {
  registry?: Registry;
  assumed?: AssumedVersion;
  /** It has agents in view, or was asked for by name. Merely being installed is no reason to read its records. */
  isAudited?: boolean;
  /** How long it keeps the records of its sessions. */
  cleanupPeriodDays?: number;
  /** Where it keeps them, if that is a database. */
  database?: string | null;
}

export interface Scan {
  facts: Record<HostId, HostFacts>;
  at: number;
  target: Target;
  roots: Root[];
  /** Sorted by file. */
  agents: Agent[];
  unreadable: UnreadableDefinition[];
  problems: ScanProblem[];
  searched: string[];
  companions: Companion[];
  graph: Graph;
  /** Skills, commands and memory files, sent or not, in their host's order. Read when first asked for. */
  resident: ResidentItem[];
  /** For the hosts of which more than agents is read. */
  residentByHost: ReadonlyMap<HostId, Omit<HostResident, "files">>;
  reviewedFiles: string[];
  /** All of them, also those that belong to no agent. */
  findings: Finding[];
  accepted: AcceptedFinding[];
  notChecked: string[];
  checklists: Checklist[];
  dupThreshold: number;
  nearDuplicates: Pair[];
  overlaps: Pair[];
  skillOverlaps: Pair[];
  /** The scan without `hosts`. What is kept for all hosts together, such as a ledger's total, goes by that. */
  withEveryHost(): Scan;
}
