import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PLACES } from "@/lib/hosts/hosts";
import type { Environment } from "@/lib/model/scanning/disk";
import type { Workspace } from "../context";
import { rescan } from "../rescan";
import { ingestUsage } from "../usage/ingest";
import { openWorkspace } from "../workspace";
import { copyExample, findExample, layOutProjects, write } from "./files";
import { formatUsageLog, inventUses } from "./launches";
import { replayPast } from "./past";
import { buildTranscripts } from "./transcripts";

/** The bundled example in a temporary home, with a database of its own. Closing it removes all of that. */
export async function openDemo({ platform, variables }: Environment): Promise<Workspace> {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "agent-stocktake-demo-")));
  const root = path.join(home, ".claude");
  const code = path.join(home, "code");
  const today = Date.now();

  // The agents arrive one by one, as the past is replayed.
  copyExample(findExample("demo"), (file) => (file.startsWith("agents") ? null : path.join(root, file)));
  layOutProjects(code);
  const uses = inventUses(code, today);
  write(path.join(root, "metrics", "agent-usage.jsonl"), formatUsageLog(uses));
  for (const [file, text] of buildTranscripts(uses, today)) write(path.join(root, "projects", file), text);

  // These would lead out of the temporary home, to the user's own files.
  const leads = PLACES.flatMap((places) => places.variables ?? []);
  const own = Object.entries(variables).filter(([name]) => !leads.some((start) => name.startsWith(start)));
  const environment = {
    cwd: path.join(code, "shop"),
    home,
    platform,
    variables: { ...Object.fromEntries(own), AGENT_STOCKTAKE_MANAGED_DIR: path.join(home, "managed") },
  };
  const workspace = openWorkspace({ dir: null, dataDir: path.join(home, "data"), isDemo: true }, environment);
  replayPast(workspace, path.join(findExample("demo"), "agents"), today);
  rescan(workspace);
  await ingestUsage(workspace);

  const closeDatabase = workspace.close;
  workspace.close = () => {
    closeDatabase();
    fs.rmSync(home, { recursive: true, force: true });
  };
  return workspace;
}
