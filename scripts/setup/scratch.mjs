import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** Variables that would lead a host's reader, or `git`, out of the throwaway home. */
const LEAKS = /^(CLAUDE_|OPENCODE_|OH_MY_OPENCODE_|COPILOT_|GEMINI_|CODEX_|XDG_|AGENTSCRIPT_|GIT_)/;

/**
 * A temporary folder that is removed when this process ends.
 * @returns {string}
 */
export function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "agent-stocktake-")));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * `env`, with everything that the product reads or writes moved into `folder`.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} folder
 * @returns {NodeJS.ProcessEnv}
 */
export function withThrowawayHome(env, folder) {
  const home = path.join(folder, "home");
  fs.mkdirSync(home, { recursive: true });
  const moved = {
    ...env,
    HOME: home,
    USERPROFILE: home,
    AGENT_STOCKTAKE_DATA_DIR: path.join(folder, "data"),
    AGENT_STOCKTAKE_MANAGED_DIR: path.join(folder, "managed"),
  };
  for (const name of Object.keys(moved)) if (LEAKS.test(name)) Reflect.deleteProperty(moved, name);
  return moved;
}
