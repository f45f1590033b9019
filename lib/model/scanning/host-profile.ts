// What a host says about itself, as data. Shared code knows no more of a host's folders, flags or name than this.

import type { ReviewWording } from "../reviews/wording";
import type { Environment } from "./disk";
import type { LaunchWording } from "./launch-wording";

/** How to tell a host's files and folders. Paths have forward slashes. */
export interface Places {
  /** Its folder in a project, which then holds the project's ledger. */
  projectFolder?: string;
  /** In place of that, a folder that many repositories have for other ends. It counts only where it has agents. */
  sharedFolder?: string;
  /** Its folder among the user's settings, if that has another name. */
  userFolder?: {
    name: string;
    /** Whether a folder of any name is laid out like it. */
    isLike(name: string, entries: readonly string[], holdsDefinitions: (subfolder: string) => boolean): boolean;
    /** Where it is on this machine. */
    locate?(environment: Environment): string;
  };
  /** The folders of definitions in either. */
  agentFolders?: readonly string[];
  /** What shows a folder to be a project. */
  projectMarks?: readonly string[];
  /** What shows a folder to be a plugin or a marketplace. */
  manifests?: readonly string[];
  /** What makes every file below its folder part of one project or plugin. */
  treeMarks?: readonly string[];
  /** The ending of its definitions, unless they are Markdown. */
  extension?: string;
  /** How the variables start that can lead it to files outside the home. */
  variables?: readonly string[];
  /** Files of settings that define agents, and what to call one in a message. */
  configs?: { names: readonly string[]; called: string };
}

/** The names that a host's own folder goes by. */
export function ownFolders({ projectFolder, sharedFolder, userFolder }: Places): string[] {
  return [projectFolder, sharedFolder, userFolder?.name].filter((name) => name !== undefined);
}

/** The dot-folder that a dotfiles repository means by a name: bare, or as chezmoi and Stow spell it. */
export function toDotName(name: string): string {
  return name.replace(/^((private_|exact_)*dot[_-])?/, ".");
}

export function isAgentFolder(places: Places, parent: string, name: string): boolean {
  return ownFolders(places).includes(parent) && (places.agentFolders ?? []).includes(name);
}

/** The entries that show a `sharedFolder` to define agents. */
export function listSharedMarks({ agentFolders = [], configs }: Places): string[] {
  return [...agentFolders, ...(configs?.names ?? [])];
}

/** The host's folder of definitions that a file lies in, at any depth. */
export function findAgentFolder(places: Places, file: string): string | undefined {
  const parts = file.split(/[\\/]/);
  const index = parts.findLastIndex((name, at) => isAgentFolder(places, parts[at - 1] ?? "", name));
  return index === -1 ? undefined : file.slice(0, parts.slice(0, index + 1).join("/").length);
}

/** `--name <value>`, whose value the host finds in `ScanOptions.hostFlags`. */
export interface HostFlag {
  name: string;
  value: string;
  help: string;
  choices?: readonly string[];
  /** It makes rules ask a server, so only `lint` and the dashboard take it. */
  isOnline?: boolean;
}

export interface Wording {
  /** Ends "12 agents add 400 description words to". */
  paidIn: string;
  /** Follows the list of its rules that could not be checked. */
  notChecked?: string;
  /** What to call a `Definition.group`, such as "bot". Each group has a total of its own. */
  group?: string;
  review?: ReviewWording;
  /** Where its agents are not launched, but reached in another way. */
  launches?: LaunchWording;
  /** The model of an agent that sets none. */
  unsetModel?: string;
}
