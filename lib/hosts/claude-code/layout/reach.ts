import type { ScanContext } from "@/lib/model/scanning/host";
import type { Area, LaunchSyntax, Reach } from "@/lib/model/scanning/launching";
import type { Harness } from "./harness";
import { findRepository } from "./repository";

export const launchSyntax: LaunchSyntax = {
  parameters: ["subagent_type", "subagentType"],
  calls: ["Agent", "Task"],
  prefixes: ["@agent-", "--agent ", "--agent="],
  fields: ["agent", "agentType"],
};

/** What the host writes into the user's folder as it runs. Plugins that are in force are areas of their own. */
const USER_STATE =
  /^(projects|plugins|worktrees|plans|todos|tasks|teams|sessions?|session-env|file-history|shell-snapshots|(paste-|image-)?cache|backups|debug|logs?|statsig|telemetry|ide|local|downloads|metrics)$/;
/** Whole copies of the project, and transcripts. */
const PROJECT_STATE = /^(worktrees|projects)$/;

const LOADED_BELOW = /\/(CLAUDE(\.local)?\.md$|\.claude\/(skills|commands|rules)\/)/;

/** Only in a repository. Any other working directory could be a whole disk. */
export function findReachBelow({ target, environment, disk }: ScanContext): Reach["below"] {
  const isProject = target.kind === "everywhere" || target.kind === "project";
  return isProject && findRepository(target.path, environment.home, disk)
    ? { folder: target.path, pattern: LOADED_BELOW }
    : undefined;
}

export function listAreas({ folders, plugins }: Harness): Area[] {
  return [
    ...folders.map(
      ({ path, scope, root }): Area => ({
        path,
        holds: scope === "project" ? "text" : "markdown",
        skips: scope === "project" ? PROJECT_STATE : USER_STATE,
        project: root.base,
        plugin: null,
        editable: scope !== "managed",
      }),
    ),
    ...plugins
      .filter(({ off }) => !off)
      .map(
        ({ folder, name, editable }): Area => ({
          path: folder,
          holds: "markdown",
          project: null,
          plugin: name,
          editable,
        }),
      ),
  ];
}
