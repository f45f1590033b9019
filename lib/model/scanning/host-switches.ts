import type { Definition } from "../agents/agent";
import type { Edit } from "../changes/edit";
import type { ScanContext } from "./scan-context";

/** The edits that throw a switch, and what to know first. */
export interface Flip {
  edits: Edit[];
  notes: string[];
  /** A sentence for each place where a stronger setting keeps the switch from counting. */
  overruled?: string[];
  /** The projects in which it goes on loading all the same. */
  staysOnIn?: string[];
}

export interface InstalledPlugin {
  /** What the host's settings call it. */
  key: string;
  /** As in `Definition.plugin`. */
  name: string;
  folder: string;
  /** Whether it loads where the scan was made. */
  isOn: boolean;
  /** Only a plugin that the user has in every project can be kept to some. */
  isEverywhere: boolean;
  /** The settings of the project in view have the last word on it. */
  isProjectsChoice: boolean;
  /** Why it has no switch. */
  whyFixed: string | null;
  /** The events that it hooks. No record shows their use, nor that of its servers. */
  hooks: string[];
  servers: string[];
  /** The same, as the tools of an agent name them. */
  toolServers: string[];
}

/** One file's setting for a plugin, before and after a switch. Null is no setting. */
export interface PluginSetting {
  path: string;
  was: boolean | null;
  now: boolean;
}

export interface PluginSwitches {
  list(context: ScanContext): InstalledPlugin[];
  /** Off, but for the projects in `onlyIn`. `known` are the projects whose own settings may overrule that. */
  turnOff(
    key: string,
    projects: { onlyIn: readonly string[]; known: readonly string[] },
    context: ScanContext,
  ): Flip & { settings: PluginSetting[] };
  /** Puts back those of `settings` that still stand. None if the switch is no longer in force. */
  turnOn(key: string, settings: readonly PluginSetting[], context: ScanContext): Edit[];
}

/** Changes where something loads, and nothing else. Each throws "refused" where it cannot. */
export interface Switches {
  /** Why this agent has no switch, or null. It is asked of every listed agent, so it must be cheap. */
  whyFixed(agent: Definition, context: ScanContext): string | null;
  /** Whether its switch stops every agent of that name, in every project. Without this, a project's own does not. */
  reachesEveryProject?(agent: Definition, context: ScanContext): boolean;
  /** Whether the settings of the project in view would beat its switch. */
  isKeptOn?(agent: Definition, context: ScanContext): boolean;
  /** Its status becomes "disabled", and its text stays. `known` are the projects whose settings may overrule that. */
  turnOff(agent: Definition, context: ScanContext, known?: readonly string[]): Flip;
  /** From the files as they are now, which may have changed since. None if nothing of the user's keeps it off. */
  turnOn(agent: Definition, context: ScanContext): Edit[];
  /** Where the file of one of the user's agents would lie as that project's own. */
  placeInProject?(agent: Definition, project: string): string;
  plugins?: PluginSwitches;
}

export interface NoSwitches {
  /** A sentence. */
  whyNone: string;
}
