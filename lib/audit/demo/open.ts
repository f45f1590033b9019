import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { packageRoot } from "@/db/package-root";
import { PLACES } from "@/lib/hosts/hosts";
import type { Environment } from "@/lib/model/scanning/disk";
import type { Workspace } from "../context";
import { rescan } from "../rescan";
import { ingestUsage } from "../usage/ingest";
import { openWorkspace } from "../workspace";
import { usageLog } from "./launches";
import { replayPast } from "./past";

/** The bundled example in a temporary home, with a database of its own. Closing it removes all of that. */
export async function openDemo({ platform, variables }: Environment): Promise<Workspace> {
  const example = path.join(packageRoot(), "examples", "demo");
  const agents = path.join(example, "agents");
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "agent-stocktake-demo-")));
  const root = path.join(home, ".claude");
  const today = Date.now();

  for (const file of fs.readdirSync(example, { recursive: true, encoding: "utf8" })) {
    const from = path.join(example, file);
    // By content, since an installed package can be read-only and a copy would be too.
    if (!from.startsWith(agents) && fs.statSync(from).isFile()) write(path.join(root, file), fs.readFileSync(from));
  }
  write(path.join(root, "metrics", "agent-usage.jsonl"), usageLog(today));

  // These would lead out of the temporary home, to the user's own files.
  const leads = PLACES.flatMap((places) => places.variables ?? []);
  const own = Object.entries(variables).filter(([name]) => !leads.some((start) => name.startsWith(start)));
  const environment = {
    cwd: home,
    home,
    platform,
    variables: { ...Object.fromEntries(own), AGENT_STOCKTAKE_MANAGED_DIR: path.join(home, "managed") },
  };
  const workspace = openWorkspace({ dir: root, dataDir: path.join(home, "data"), isDemo: true }, environment);
  replayPast(workspace, agents, today);
  rescan(workspace);
  await ingestUsage(workspace);

  const closeDatabase = workspace.close;
  workspace.close = () => {
    closeDatabase();
    fs.rmSync(home, { recursive: true, force: true });
  };
  return workspace;
}

function write(file: string, content: string | Buffer): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}
