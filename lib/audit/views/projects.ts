import { hostWithId } from "@/lib/hosts/hosts";
import { groupBy, sumOf } from "@/lib/model/base/collections";
import type { ElsewhereView, ProjectRow, ProjectsView } from "@/lib/model/views/projects";
import type { Workspace } from "../context";
import { shownPath } from "../display";
import { findOwnAgents, listOtherProjects } from "../other-projects";

export function elsewhereView(workspace: Workspace): ElsewhereView {
  const { isDemo = false, openedFrom } = workspace.options;
  const project = shownPath(workspace, workspace.scan.target.path);
  return { isDemo, opened: openedFrom === undefined ? null : { project, from: shownPath(workspace, openedFrom) } };
}

/** Each row takes a scan of its project, so a page that shows a few asks for a few. */
export function projectsView(workspace: Workspace, most = Number.POSITIVE_INFINITY): ProjectsView {
  const projects = listOtherProjects(workspace);
  const rows = projects.slice(0, most).map(({ path, lastUsed }): ProjectRow => {
    const own = findOwnAgents(workspace, path);
    const costs = [...groupBy(own ?? [], (agent) => agent.host)].map(([host, agents]) => ({
      hostLabel: hostWithId(host).label,
      agents: agents.length,
      tokens: sumOf(agents, (agent) => agent.listingTokens),
    }));
    return { path, shownPath: shownPath(workspace, path), lastUsed, costs: own && costs };
  });
  return { rows, total: projects.length };
}
