import type { LineSpan, Passage } from "../base/text";
import type { SuppressionKind } from "./candidates";
import type { Finding } from "./finding";

/** As lib/hosts names it. The JSON calls it `dialect`. */
export type HostId = string;

export const SCOPES = ["managed", "project", "user", "plugin"] as const;
export type Scope = (typeof SCOPES)[number];

export type LoadStatus = "active" | "shadowed" | "disabled" | "not-loaded";

export type Tool =
  /** `note` says what is known of an unverified one, where the host has no list of such tools. */
  | { name: string; status: "builtin" | "unverified"; note?: string }
  /** `serverInConfig` is null when no config file parsed. */
  | { name: string; status: "mcp"; server: string; serverInConfig: boolean | null };

export type Tools =
  | { kind: "unrestricted" }
  | { kind: "listed"; form: "bare-csv" | "json-list" | "yaml-list"; items: Tool[] }
  | { kind: "unparsable" };

/** What the agent really holds once launched, which can differ from what is written and what is listed. */
export type Grant = { kind: "all"; except: string[] } | { kind: "only"; tools: string[] };

/** One setting as the host resolved it, and where it was made. `path` is null for a host's default. */
export interface Field {
  name: string;
  value: string;
  path: string | null;
  line: number | null;
}

/** An agent as its host reads it: a span in a file, and what the host makes of it. */
export interface Definition {
  /** Stable across scans and working directories, and safe in a URL. */
  id: string;
  host: HostId;
  scope: Scope;
  plugin: string | null;
  /** The `Root.path` whose ledger holds its verdict. */
  root: string;
  path: string;
  /** Relative to its agents folder, with forward slashes. */
  file: string;
  /** As the host calls it. */
  name: string | null;
  /** Other names under which the host records its launches. */
  aliases: string[];
  /** Only for an agent that is known inside its own file alone: what stands before its name where it is called. */
  localPrefixes?: readonly string[];
  /** For the same: the name of what its file defines, such as a bot. No two files share one. */
  group?: string;
  status: LoadStatus;
  /** A sentence, for every status but active. */
  statusReason: string | null;
  /** The id of the definition that wins. */
  shadowedBy: string | null;
  /** A README or the like, never meant as an agent and not loaded as one. */
  isNote: boolean;
  /** False in installed plugins and managed folders, and for agents that have no file. */
  editable: boolean;
  /** What to know before its file is edited. */
  editNote?: string;
  /** For a whole file that an earlier host may read too: in that host's folder, or through a link. */
  mayBeShared?: boolean;
  description: string;
  /** Exactly what the host lists, or null if it lists nothing. */
  listingLine: string | null;
  /** Resident words, where they are not simply the description's: listed twice, or known only by their count. */
  residency?: {
    words: number;
    isEstimate: boolean;
    note: string;
    /** Sent along with its listing line. */
    alsoSent?: string;
  };
  /** Its whole span in `path`. */
  excerpt: Passage;
  descriptionLines: LineSpan | null;
  /** What loads at launch, without leading and trailing blank lines. */
  body: Passage[];
  tools: Tools;
  grant: Grant;
  fields: Field[];
  origin: string | null;
  /** Of the file's bytes where the agent is one file; else of all the text that defines it. */
  sha256: string;
  mtimeMs: number;
  birthtimeMs: number;
}

/** A body line to read. It is not a finding. */
export interface Candidate {
  path: string;
  line: number;
  text: string;
}

export interface SuppressionCandidate extends Candidate {
  patterns: SuppressionKind[];
  why: string;
}

export interface AlwaysNeverCandidate extends Candidate {
  tokens: string[];
}

/** A candidate that a comment in the file accepts, with the author's reason. */
export type AcceptedCandidate = { because: string } & (
  | (SuppressionCandidate & { kind: "suppression" })
  | (AlwaysNeverCandidate & { kind: "always-never" })
);

/** A definition with what the scan measured. */
export interface Agent extends Definition {
  descWords: number;
  /** An estimate for the whole listing line; 0 if the host lists nothing. */
  listingTokens: number;
  bodyLines: number;
  suppression: SuppressionCandidate[];
  alwaysNever: AlwaysNeverCandidate[];
  /** They are in neither list above. */
  acceptedCandidates: AcceptedCandidate[];
  /** Those of its other readings too. */
  findings: Finding[];
  /** The same file as other hosts in use read it. */
  otherReadings: readonly Agent[];
}

/** Each agent once for every host that reads it. A host's own figures are taken from these. */
export function listReadings(agents: readonly Agent[]): Agent[] {
  return agents.flatMap((agent) => [agent, ...agent.otherReadings]);
}

export function loadsInAnotherHost({ otherReadings }: Agent): boolean {
  return otherReadings.some(({ status }) => status === "active");
}

/** What to call an agent, which may have no name. */
export function labelOf(agent: Pick<Definition, "name" | "file">): string {
  return agent.name ?? agent.file;
}

/** One of a host's several listings, such as a bot. */
export interface GroupTotal {
  name: string;
  agents: number;
  words: number;
}

/** A name with its group, which tells namesakes apart. */
export function qualifyName(name: string, group: string | null | undefined): string {
  return group ? `${name} (${group})` : name;
}

/** The same for agents that one router chooses among. Only they compete, and only they can take over each other's work. */
export function listingKey({ host, path, localPrefixes }: Definition): string {
  return localPrefixes ? path : host;
}

export function isListed(agent: Pick<Definition, "listingLine">): boolean {
  return agent.listingLine !== null;
}

export function bodyTextOf(agent: Pick<Definition, "body">): string {
  return agent.body.map((passage) => passage.text).join("\n\n");
}

/** The words that these agents add to every session. */
export function residentWords(agents: readonly Agent[]): number {
  return agents.reduce((sum, agent) => sum + (isListed(agent) ? agent.descWords : 0), 0);
}

export function describeGrant(grant: Grant): string {
  if (grant.kind === "only") return grant.tools.length > 0 ? grant.tools.join(", ") : "no tools";
  return grant.except.length > 0 ? `every tool but ${grant.except.join(", ")}` : "every tool";
}
