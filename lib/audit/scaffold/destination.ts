import path from "node:path";
import type { NewAgentRequest } from "@/lib/model/agents/scaffold";
import { findUserRoot } from "@/lib/scan/target";
import type { Workspace } from "../context";

/** What a preview needs. It has no database, so that a dry run opens none. */
export type ScaffoldWorkspace = Pick<Workspace, "options" | "environment" | "scanner">;

export interface Destination {
  /** The folder that holds `agents`. */
  root: string;
  warnings: string[];
}

export function chooseDestination(workspace: ScaffoldWorkspace, location: NewAgentRequest["location"]): Destination {
  const { environment } = workspace;
  const { target } = workspace.scanner.context();
  // The demo never writes outside its temporary copy.
  if (workspace.options.isDemo && target.kind !== "everywhere") return { root: target.root, warnings: [] };
  if (location === "local") return { root: path.join(environment.cwd, ".claude"), warnings: [] };

  const userRoot = findUserRoot(environment);
  const { CLAUDE_CONFIG_DIR, CLAUDE_HOME } = environment.variables;
  if (CLAUDE_CONFIG_DIR || !CLAUDE_HOME) return { root: userRoot, warnings: [] };
  const root = path.resolve(environment.cwd, CLAUDE_HOME);
  const warning = `Claude Code does not read CLAUDE_HOME, so the agent will not load from ${root}. Set CLAUDE_CONFIG_DIR instead.`;
  return { root, warnings: root === userRoot ? [] : [warning] };
}
