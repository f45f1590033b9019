import fs from "node:fs";
import path from "node:path";
import envPaths from "env-paths";
import { execaSync } from "execa";
import { z } from "zod";
import { npm, say } from "./setup/shell.mjs";

export interface InstalledHost {
  version: string;
  /** The full path of its program. */
  program: string;
}

const SYSTEM = `${process.platform}-${process.arch}`;

/** The makers' own builds. Their wrapper packages only pick one of these, by an install script. */
const RELEASES = {
  claude: { name: `@anthropic-ai/claude-code-${SYSTEM}`, pinned: "2.1.358", newest: "latest", program: "claude" },
  opencode1: { name: `opencode-${SYSTEM}`, pinned: "1.19.5", newest: "1", program: "bin/opencode" },
  opencode2: { name: `@opencode/cli-${SYSTEM}`, pinned: "2.2.5", newest: "latest", program: "bin/opencode" },
};
type Release = (typeof RELEASES)[keyof typeof RELEASES];

const CACHE = path.resolve(
  process.env.AGENT_STOCKTAKE_HOSTS_CACHE || envPaths("agent-stocktake-hosts", { suffix: "" }).cache,
);

export async function installHosts(isNewest: boolean): Promise<Record<string, InstalledHost>> {
  const installed: Record<string, InstalledHost> = {};
  for (const [id, release] of Object.entries(RELEASES)) {
    const version = isNewest ? findNewest(release) : release.pinned;
    const folder = path.join(CACHE, `${id}-${version}-${SYSTEM}`);
    if (!fs.existsSync(folder)) await install(`${release.name}@${version}`, folder);
    const program = path.join(folder, "node_modules", release.name, release.program);
    if (!fs.existsSync(program)) throw new Error(`${program} is missing. Delete ${folder} and run this again.`);
    say(`${release.name} ${version}${version === release.pinned ? "" : `, where ${release.pinned} is pinned`}`);
    installed[id] = { version, program };
  }
  return installed;
}

function findNewest({ name, newest }: Release): string {
  const { stdout } = execaSync("npm", ["view", `${name}@${newest}`, "version", "--json"]);
  const versions = z.array(z.string()).parse([JSON.parse(stdout)].flat());
  return z.string().parse(versions.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1));
}

/** The folder gets its name last, so an install that is cut short is never taken for a whole one. */
async function install(spec: string, folder: string): Promise<void> {
  say(`Installing ${spec} into ${folder}`);
  fs.mkdirSync(CACHE, { recursive: true });
  const partial = fs.mkdtempSync(`${folder}.partial-`);
  try {
    const args = ["install", "--prefix", partial, "--ignore-scripts", "--no-audit", "--no-fund", spec];
    if (!(await npm(args, { cwd: partial }))) throw new Error(`Installing ${spec} failed.`);
    // Another run may have been quicker.
    if (!fs.existsSync(folder)) fs.renameSync(partial, folder);
  } finally {
    fs.rmSync(partial, { recursive: true, force: true });
  }
}
