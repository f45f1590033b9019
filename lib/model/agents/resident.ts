import type { HostId, Scope } from "./agent";

export const RESIDENT_KINDS = ["skill", "command", "memory"] as const;
export type ResidentKind = (typeof RESIDENT_KINDS)[number];

/** A skill, a command or a memory file, as its host finds it. */
export interface ResidentFile {
  host: HostId;
  kind: ResidentKind;
  /** As the host calls it, plugin prefix included. For a memory file, the file's name. */
  name: string;
  /** A second name that invokes it. */
  alias: string | null;
  path: string;
  scope: Scope;
  /** As in `Definition.plugin`. */
  plugin: string | null;
  /** The folder in and below which a project's skill or command can be used; otherwise null. */
  project: string | null;
  /** At the start of every session, before any budget for the whole list. */
  sent: boolean;
  /** Why it is not sent, or not whole; or what brings it in. */
  note: string | null;
  /** The file could not be read, so the host may send more than is counted. */
  isUnread: boolean;
  /** Null for memory, and where nothing is sent. */
  listingLine: string | null;
  /** What is sent of it: the description in the list, or a memory file's text. */
  text: string;
}

/** What a session pays for besides agents. It is counted, and never reviewed. */
export interface ResidentItem extends Omit<ResidentFile, "text"> {
  /** Both are 0 where nothing is sent. */
  words: number;
  tokens: number;
}

/** How the list of skills and commands fares on one size of model. */
export interface ListBudget {
  /** Such as "200k". */
  window: string;
  /** In characters. */
  budget: number;
  /** The whole list with every description, the host's own entries included. */
  needed: number;
  /** The part of `needed` that the host's own entries take. */
  bundled: number;
  /** The names that are listed without their description. */
  dropped: string[];
}

/** What a host sends at the start of a session besides its agents. */
export interface HostResident {
  files: ResidentFile[];
  /** A skill that `isUsed` gets its description first. One that `isGone` is left out, to try the list without it. */
  measureBudgets(isUsed: (path: string) => boolean, isGone?: (path: string) => boolean): ListBudget[];
  /** What else it sends, which no total holds. */
  notCounted: string[];
}
