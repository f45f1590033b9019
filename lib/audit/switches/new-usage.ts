import { setTimeout as wait } from "node:timers/promises";
import type { Served } from "../served";

const POLL_MS = 5;

/** The command does the reading, since the web app never loads SQLite. Only its progress can be seen from here. */
export async function awaitNewUsage({ workspace, catchUp }: Pick<Served, "workspace" | "catchUp">): Promise<void> {
  catchUp();
  do await wait(POLL_MS);
  while (workspace.usageProgress !== null);
}
