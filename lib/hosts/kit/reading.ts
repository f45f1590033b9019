import type { Node, Spot } from "@/lib/documents/tree";
import type { Definition, HostId, Scope } from "@/lib/model/agents/agent";
import type { Fix, Severity } from "@/lib/model/agents/finding";
import type { Passage } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { Root } from "@/lib/model/scanning/scan";

/** A folder that holds `agents/`: the user's, a project's or a plugin's. */
export interface Home {
  path: string;
  scope: Scope;
  root: Root;
  plugin?: string;
  /** Installed, so that an update would overwrite an edit. */
  isReadOnly?: boolean;
  /** The host whose folder it is, where that is another. */
  lender?: HostId;
  /** Why nothing in it is read. */
  ignoredBecause?: string;
}

export interface FoundFile {
  file: TextFile;
  home: Home;
  /** The agents folder, and the file's path below it with forward slashes. */
  folder: string;
  relative: string;
}

/** Why a host drops an agent. */
export interface Fault {
  /** Left out, the start of the file. */
  at?: Spot;
  /** The cause and the cure. */
  message: string;
  /** Blocking, unless the file itself may be sound. */
  severity?: Severity;
  fix?: Fix;
}

/** What a host makes of one agent, before it is compared with the others. */
export interface Reading
  extends FoundFile,
    Pick<Definition, "name" | "description" | "listingLine" | "tools" | "grant" | "isNote" | "residency" | "editNote"> {
  /** Null where they do not parse. */
  fields: Node | null;
  excerpt: Passage;
  body: Passage[];
  /** For one of several agents in a file: what tells it from the others. */
  part?: string;
  /** Agents with one key clash. Left out, it is the name. */
  clashKey?: string;
  /** With any, it does not load, and a namesake takes its place. */
  faults: Fault[];
  /** Why the host passes the file over on purpose. A namesake takes its place. */
  ignoredBecause?: string;
  /** The setting that switches it off. It still keeps a namesake out. */
  switchedOffBecause?: string;
}

export function createDefaults(): Pick<Reading, "listingLine" | "tools" | "grant"> {
  return { listingLine: null, tools: { kind: "unrestricted" }, grant: { kind: "all", except: [] } };
}
