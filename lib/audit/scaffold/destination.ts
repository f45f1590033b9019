import path from "node:path";
import { manifestPathOf } from "@/lib/hosts/claude-code/layout/plugins";
import { DEFAULT_HOST } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import type { NewAgentLocation, NewAgentRequest } from "@/lib/model/agents/scaffold";
import { uniqueBy } from "@/lib/model/base/collections";
import { refusal } from "@/lib/model/base/errors";
import type { Scan } from "@/lib/model/scanning/scan";
import { findUserRoot } from "@/lib/scan/target";
import type { Workspace } from "../context";
import { shownPath } from "../display";

/** What a preview needs. It has no database, so that a dry run opens none. */
export type ScaffoldWorkspace = Pick<Workspace, "options" | "environment" | "scanner"> & { scan?: Scan };

export interface Destination {
  /** Where the file goes. */
  folder: string;
  /** The session in which it would load, if the audit does not show that session. */
  session: { cwd: string; userRoot?: string } | null;
  warnings: string[];
}

/** The form's choices, its default first: the audited folder, where one was named and can take the agent. */
export function listLocations(workspace: ScaffoldWorkspace): NewAgentLocation[] {
  const { kind } = workspace.scanner.context().target;
  const offer = (location: NewAgentLocation["location"], label: string): NewAgentLocation => ({
    location,
    label,
    folder: shownPath(workspace, chooseDestination(workspace, location).folder),
  });
  const user = offer("user", "For every project");
  if (kind === "everywhere") return uniqueBy([user, offer("local", "For this project")], ({ folder }) => folder);
  if (!findAuditedPlace(workspace)) return [user];
  const audited = offer("audited", kind === "project" ? "For this project" : "In the audited folder");
  return audited.folder === user.folder ? [user] : [audited, user];
}

export function chooseDestination(workspace: ScaffoldWorkspace, location: NewAgentRequest["location"]): Destination {
  const { environment } = workspace;
  const { target } = workspace.scanner.context();
  // The demo never writes outside its temporary copy.
  if (workspace.options.isDemo && target.kind !== "everywhere") return placeInView(path.join(target.root, "agents"));
  if (location === "local") return placeInProject(workspace, environment.cwd);
  if (location === "audited") {
    const place = findAuditedPlace(workspace);
    if (place) return place;
    throw refusal(`Claude Code loads no agents from ${target.path}. Choose the location "user" or "local".`);
  }

  const userRoot = findUserRoot(environment);
  const { CLAUDE_CONFIG_DIR, CLAUDE_HOME } = environment.variables;
  const root = CLAUDE_CONFIG_DIR || !CLAUDE_HOME ? userRoot : path.resolve(environment.cwd, CLAUDE_HOME);
  const warning = `Claude Code does not read CLAUDE_HOME, so the agent will not load from ${root}. Set CLAUDE_CONFIG_DIR instead.`;
  const isInView = (target.kind === "everywhere" || target.kind === "config-root") && target.root === root;
  return {
    folder: path.join(root, "agents"),
    session: isInView ? null : { cwd: target.kind === "file" ? target.root : target.path, userRoot: root },
    warnings: root === userRoot ? [] : [warning],
  };
}

/** Null for another host's own folder, and for a single file. */
function findAuditedPlace(workspace: ScaffoldWorkspace): Destination | null {
  const { target, disk } = workspace.scanner.context();
  if (target.kind === "host-root" || target.kind === "file") return null;
  const isPlugin = target.kind === "checkout" && disk.kindOf(manifestPathOf(target.path)) !== null;
  if (target.kind === "config-root" || isPlugin) return placeInView(path.join(target.root, "agents"));
  // A plain folder without definitions is a project that has no agent yet.
  const { agents } = workspace.scan ?? workspace.scanner.scan();
  const isLoose = ({ host, status, file }: Agent): boolean =>
    host === DEFAULT_HOST.id && status === "active" && !file.split("/").includes(".claude");
  const isCollection = target.kind === "plain" && agents.some(isLoose);
  return isCollection ? placeInView(target.path) : placeInProject(workspace, target.path);
}

function placeInView(folder: string): Destination {
  return { folder, session: null, warnings: [] };
}

function placeInProject({ scanner }: ScaffoldWorkspace, project: string): Destination {
  const session = scanner.context().target.kind === "everywhere" ? null : { cwd: project };
  return { folder: path.join(project, ".claude", "agents"), session, warnings: [] };
}
