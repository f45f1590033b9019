import path from "node:path";
import { lineOf, type Spot } from "@/lib/documents/tree";
import type { LoadStatus } from "@/lib/model/agents/agent";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { Document, Entry } from "../layout/documents";
import type { Permission } from "./permissions";
import type { Settings } from "./settings";

/** An agent as the host holds it under one name. */
export interface Registration {
  name: string;
  settings: Settings;
  /** What the host grants it before any config has a say. */
  defaults: Permission[];
  permissions: Permission[];
}

/** All that the layers say about one agent, merged; or one entry that did not make it. */
export interface Resolved extends Registration {
  kind: "custom" | "built-in" | "slim-built-in" | "slim-custom" | "slim-seat";
  /** Weakest first. */
  entries: Entry[];
  /** The file of its strongest entry or, without one, the config that brings it in. */
  home: Document;
  status: LoadStatus;
  statusReason: string | null;
  shadowedBy: Resolved | null;
  /** Its second registration, under the plugin's display name. */
  display: Registration | null;
  promptFiles: { main: TextFile | null; appended: TextFile | null };
}

/** An active agent with nothing set. */
export function createResolved(name: string, kind: Resolved["kind"], entries: Entry[], home: Document): Resolved {
  return {
    name,
    kind,
    entries,
    home: entries.at(-1)?.document ?? home,
    settings: new Map(),
    defaults: [],
    permissions: [],
    status: "active",
    statusReason: null,
    shadowedBy: null,
    display: null,
    promptFiles: { main: null, appended: null },
  };
}

export function listRegistrations(agent: Resolved): Registration[] {
  return agent.display ? [agent.display, agent] : [agent];
}

export function isSlim(agent: Resolved): boolean {
  return agent.kind.startsWith("slim-");
}

/** A file and a line, with enough of the path to tell the layers apart. */
export function whereIs(spot: Spot): string {
  const { path: file, isPrivate } = spot.source;
  return isPrivate ? file : `${path.basename(path.dirname(file))}/${path.basename(file)}:${lineOf(spot)}`;
}
