import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

// No test may reach the real home, not even one that forgets its sandbox.
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "stocktake-test-")));
for (const name of Object.keys(process.env)) {
  if (/^(CLAUDE_|OPENCODE_|OH_MY_OPENCODE_|COPILOT_|GEMINI_|CODEX_|XDG_|AGENTSCRIPT_|GIT_)/.test(name))
    delete process.env[name];
}
Object.assign(process.env, {
  STOCKTAKE_TEST_SCRATCH: scratch,
  HOME: path.join(scratch, "home"),
  USERPROFILE: path.join(scratch, "home"),
  AGENT_STOCKTAKE_DATA_DIR: path.join(scratch, "data"),
  AGENT_STOCKTAKE_MANAGED_DIR: path.join(scratch, "managed"),
});
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

fc.configureGlobal({ seed: 20261225 });
