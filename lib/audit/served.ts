import type { Workspace } from "./context";

/** The command opens the workspace and the web app uses it. They are separate bundles in one process. */
const SLOT = Symbol.for("agent-stocktake.served");

export interface Served {
  workspace: Workspace;
  /** Reads new usage records and git history, without holding up any page. Resolves once the usage is in. */
  catchUp(): Promise<void>;
  /** Swaps the workspace for one on a temporary copy of the example. */
  openDemo(): Promise<void>;
  /** Swaps it for the user's own set-up. */
  leaveDemo(): void;
  /** Swaps it for a project that the usage records name; or, with null, for the place where the command was started. */
  openProject(project: string | null): void;
}

const slots: typeof globalThis & { [SLOT]?: Served } = globalThis;

export function serve(served: Served): void {
  slots[SLOT] = served;
}

export function served(): Served {
  const current = slots[SLOT];
  if (!current) throw new Error("The web app runs only inside the agent-stocktake command.");
  return current;
}

export function servedWorkspace(): Workspace {
  return served().workspace;
}
