import type { Definition } from "@/lib/model/agents/agent";
import type { LintSubject } from "@/lib/model/agents/finding";
import type { Passage } from "@/lib/model/base/text";
import type { Edit } from "@/lib/model/changes/edit";
import type { Editor, Host, ScanContext } from "@/lib/model/scanning/host";
import type { SourcePlace } from "@/lib/model/scanning/host-usage";
import type { Companion, HostFacts } from "@/lib/model/scanning/scan";
import type { RuleSpec } from "@/lib/rules/define";
import type { Homes, KitPlaces } from "./homes";
import type { Reading } from "./reading";
import type { Survey } from "./survey";

/** How agents are written. The rest of the kit knows no syntax. */
export interface Syntax<Agent extends Reading = Reading> {
  setDescription(agent: Agent, description: string): Edit[];
  replacePassage(agent: Agent, passage: Passage, text: string): Edit[];
  appendToBody(agent: Agent, text: string): Edit[];
  /** `tools` are not yet in its list. Left out where agents have no such list. */
  addTools?(agent: Agent, tools: string[]): Edit[];
  /** Takes out an agent that has a `part`. */
  removePart?(agent: Agent): Edit[];
  /** A whole file, for the rules' examples. */
  print(fields: Readonly<Record<string, unknown>>, body: string): string;
}

export interface Subject<Agent extends Reading = Reading> extends LintSubject {
  agent: Agent;
  definition: Definition;
  /** The agent that wins its clash key. */
  winner: Agent | null;
  /** An earlier agent of its name that is listed beside it. */
  namesake: Agent | null;
  /** It lies in the folder of another host that is being audited too, whose rules come first. */
  isGuest: boolean;
  context: ScanContext;
}

/** A folder of sessions in the host's user folder. */
export interface Records {
  folder: string;
  label: string;
  /** Most people do not have it, so it is not missed. */
  isOptional?: boolean;
  importReader(): Promise<SourcePlace["read"]>;
}

/** What a host says of itself to be built from the kit. Roles that are not named here are passed on as they are. */
export interface HostSpec<Agent extends Reading = Reading>
  extends Omit<Host<Subject<Agent>>, "places" | "discover" | "rules" | "editor" | "verdicts" | "wording"> {
  places: KitPlaces;
  syntax: Syntax<Agent>;
  /** The folders that it takes for projects when it is started in the working directory, strongest first. */
  listProjects(context: ScanContext): string[];
  /** Its agents, strongest first. It is called only where the host is in use. */
  load(homes: Homes, survey: Survey): Agent[];
  facts?(homes: Homes, survey: Survey): HostFacts;
  /** The folders whose `skills/` it reads, by their names in the home and in a project, and its files of instructions. */
  companions: { userSkills: readonly string[]; projectSkills: readonly string[]; memory: readonly string[] };
  /** Folders beside `agents/` whose text it follows, and what the files in each are. */
  promptFolders?: Readonly<Record<string, Companion["kind"]>>;
  /** Fields with which it drops a file. Left out where that is not known. */
  droppedExample?: Readonly<Record<string, unknown>>;
  /** For an agent that promises to be read-only and can write. */
  readOnly: {
    /** What keeps it from writing, as an order without a full stop. */
    cure: string;
    /** Whether its fields leave open what it can do. */
    isInDoubt?(agent: Agent): boolean;
  };
  /** Beside the rules that every such host has. */
  rules: readonly RuleSpec<Subject<Agent>>[];
  /** Where it records launches. Left out, its agents are unmeasured. */
  records?: readonly Records[];
  /** In place of the kit's own ways. */
  editor?: Partial<Editor>;
  /** The fields that bound or supply an agent's tools, each as `name` or as `name: value`. */
  limitFields?: readonly string[];
}
