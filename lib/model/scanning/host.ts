import type { Definition, HostId } from "../agents/agent";
import type { LintSubject, Rule } from "../agents/finding";
import type { HostResident } from "../agents/resident";
import type { Passage } from "../base/text";
import type { Edit } from "../changes/edit";
import type { Hazard } from "../changes/hazard";
import type { VerdictKind } from "../reviews/verdict";
import type { Environment } from "./disk";
import type { HostFlag, Places, Wording } from "./host-profile";
import type { MovedText, Skill, SkillRules } from "./host-skills";
import type { NoSwitches, Switches } from "./host-switches";
import type { SourcePlace } from "./host-usage";
import type { LaunchSyntax, Reach } from "./launching";
import type { Companion, HostFacts, Root, Scan, ScanProblem, UnreadableDefinition } from "./scan";
import type { ScanContext } from "./scan-context";

export type { ScanContext };

export interface Discovery<Subject extends LintSubject> {
  definitions: Definition[];
  subjects: Subject[];
  /** Every root that a definition names. */
  roots: Root[];
  companions: Companion[];
  unreadable: UnreadableDefinition[];
  problems: ScanProblem[];
  /** Where it looked, found or not. */
  searched: string[];
  facts: HostFacts;
  /** The text that could launch or name its agents. */
  reach: Reach;
  /** Called only when its skills, commands and memory files are asked for. */
  readResident?(): HostResident;
}

/** A feature of the host that may do an agent's job. */
export interface Absorber {
  name: string;
  /** The job, worded as an agent's description would be. */
  job: string;
  covers: string;
  doesNotCover: string;
}

/** One way to take an agent out of the listing. */
export interface Removal {
  id: string;
  label: string;
  /** What else it loses, or other things to know first. */
  notes: string[];
  /** Harm that leaves the files valid, and has to be accepted before a yes. */
  hazards?: Hazard[];
  /** What stops working, though no scan of the result would show it. */
  breaks?: string[];
  edits: Edit[];
}

/** Turns what a verdict wants into edits in the host's own syntax. Each throws "refused" where it cannot. */
export interface Limit {
  label: string;
  /** For comparing, and never shown: it may hold a secret. */
  value: string;
}

export interface Editor {
  /** The usual way first. `leaving` holds the ids of all agents with a removal verdict; `heir` is a merge's target. */
  removals(agent: Definition, leaving: ReadonlySet<string>, context: ScanContext, heir?: Definition): Removal[];
  setDescription(agent: Definition, description: string, context: ScanContext): Edit[];
  /** `passage` is one of the agent's body passages. */
  replacePassage(agent: Definition, passage: Passage, text: string, context: ScanContext): Edit[];
  appendToBody(agent: Definition, text: string, context: ScanContext): Edit[];
  addTools(agent: Definition, tools: string[], context: ScanContext): Edit[];
  /** The settings that bound, guard or supply its tools, beyond what its `Grant` says. */
  listLimits?(agent: Definition, context: ScanContext): Limit[];
  /** For an agent that is not editable: `text`, its edited file, as the user's own, and the original switched off. */
  fork?(agent: Definition, text: string, context: ScanContext): Edit[];
  /** Some of the agent's text, as it has to read in `heir` or, without one, in a new file. */
  detach?(agent: Definition, text: string, heir: Definition | null, context: ScanContext): MovedText;
  /** How to change an agent whose text is in its host's code. Null for any other. */
  adviseOnBuiltIn?(agent: Definition, context: ScanContext): string | null;
  toSkill?(agent: Definition, context: ScanContext): Skill;
  skillRules?: SkillRules;
  /** The tool that an agent needs in order to load a skill, if a list of tools can leave it out. */
  skillTool?: string;
}

export interface Host<Subject extends LintSubject = LintSubject> {
  id: HostId;
  label: string;
  wording: Wording;
  places: Places;
  flags?: readonly HostFlag[];
  /** It leaves out what it has none of. */
  discover(context: ScanContext): Partial<Discovery<Subject>>;
  rules: readonly Rule<Subject>[];
  editor: Editor;
  /** Without it, only orders in plain words count as launches. */
  launchSyntax?: LaunchSyntax;
  switches: Switches | NoSwitches;
  /** Without it, its agents are unmeasured. */
  usage?: HostUsage;
  /** The verdicts that mean something for this host. */
  verdicts: readonly VerdictKind[];
  catalog: { asOf: string; absorbers: readonly Absorber[]; currentModels: readonly string[] };
  /** Those of a `Grant` that edit files. Without them, it is not known whether an agent can. */
  editingTools?: readonly string[];
  /** Those of a `Grant` that only pass the conversation on. An agent without one is kept from nothing. */
  routingTools?: readonly string[];
  /** Masks the credentials in a file of its own that holds any. It leaves every other text as it is. */
  hideSecrets?(text: string): string;
  /** Whether its report shows every check, passed ones too. */
  hasChecklist?: boolean;
  /** Whether several files can set one agent's fields, so that it matters where each comes from. */
  mergesFields?: boolean;
  /** For a host that reports `facts.assumed`: the key under which the JSON gives it. */
  versionKey?: string;
}

/** The host that a bare folder of Markdown is read as. The user's ledger lives in its folder. */
export interface DefaultHost<Subject extends LintSubject> extends Host<Subject> {
  findUserRoot(environment: Environment): string;
  /** The size of listing at which it warns, counted its own way from names and descriptions. */
  warning: { tokens: number; charactersPerToken: number };
  /** What it would list for a file of the past, which is not on the disk. `file` is relative to its agents folder. */
  readListed(bytes: Uint8Array, file: string, plugin: string | null): { name: string; description: string } | null;
}

/** What a host says about its records of launches. */
export interface HostUsage {
  /** Those that speak for this scan's target, found or not. Of two, the one that knows more comes first. */
  listSources(scan: Scan, environment: Environment, hasNamedLogs: boolean): SourcePlace[];
  /** The agents that a project defines for itself. Launches there are not credited to the user's of those names. */
  findProjectAgents?(project: string, context: ScanContext): string[];
}
