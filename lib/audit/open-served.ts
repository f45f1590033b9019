import { memoize } from "@/lib/model/base/collections";
import type { Environment } from "@/lib/model/scanning/disk";
import type { Workspace, WorkspaceOptions } from "./context";
import { openDemo } from "./demo/open";
import { openProjectWorkspace, requireRecordedProject } from "./other-projects";
import { recordScan, rescan } from "./rescan";
import type { Served } from "./served";
import { openWorkspace } from "./workspace";

interface Start {
  /** Of the user's own set-up, which is not opened before the demo is left. */
  options: WorkspaceOptions;
  environment: Environment;
  isDemo: boolean;
  catchUp(workspace: Workspace): Promise<void>;
}

/** A workspace that is left stays open until `close`, since a read of usage or a draft may still be running in it. */
export async function openServed({
  options,
  environment,
  isDemo,
  catchUp,
}: Start): Promise<Served & { close(): void }> {
  let own: Workspace | undefined;
  let demo: Workspace | undefined;
  const openOwn = (): Workspace => (own ??= openWorkspace(options, environment));
  const openExample = async (): Promise<Workspace> => (demo ??= await openDemo(environment));
  const projectsOpenedFrom = memoize((_: Workspace) => new Map<string, Workspace>());

  function show(workspace: Workspace): void {
    rescan(workspace);
    served.workspace = workspace;
    void served.catchUp();
  }

  const served = {
    workspace: isDemo ? await openExample() : openOwn(),
    catchUp: (): Promise<void> => catchUp(served.workspace),
    openDemo: async (): Promise<void> => show(await openExample()),
    leaveDemo: (): void => show(openOwn()),
    openProject(project: string | null): void {
      const start = (served.workspace.options.isDemo && demo) || openOwn();
      if (project !== null) requireRecordedProject(served.workspace, project);
      const { kind, path } = start.scan.target;
      if (project === null || (kind === "everywhere" && project === path)) show(start);
      else {
        const opened = projectsOpenedFrom(start).get(project) ?? openProjectWorkspace(start, project);
        projectsOpenedFrom(start).set(project, opened);
        show(opened);
      }
    },
    close(): void {
      own?.close();
      demo?.close();
    },
  };
  recordScan(served.workspace);
  return served;
}
