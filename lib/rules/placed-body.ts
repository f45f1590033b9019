import type { Passage } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";

/** How a host's users write paths into its folders. */
export interface PathSpelling {
  /** Its folder in a project, and below the home. */
  projectFolder: string;
  homeFolder: string;
  /** The names of variables that it fills in. */
  harnessVariable?: string;
  projectVariable?: string;
  /** What it writes in those folders as it runs, which need not be there yet. */
  runtimeState?: RegExp;
}

/** An agent's body, and the folders that its paths may start from. */
export interface PlacedBody {
  file: TextFile;
  body: Passage;
  /** The folder that holds its agents and skills. */
  harness: string;
  /** The project or checkout around that, if any. */
  base: string | null;
  /** Where the spelling's `homeFolder` really is. */
  userRoot: string;
  isProject: boolean;
  /** In a plain folder, which no host reads. */
  isLoose: boolean;
  /** The host does not fill in the spelling's `harnessVariable` for this agent. */
  leavesVariable?: boolean;
  context: ScanContext;
}
