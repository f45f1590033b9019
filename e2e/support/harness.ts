import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";

export const PROJECT = path.join(import.meta.dirname, "..", "..");
export const BIN = process.env.AGENT_STOCKTAKE_E2E_BIN ?? path.join(PROJECT, "dist", "cli.js");

/** A throwaway machine for the built command. Its PATH is its own `bin`, so no real `claude` or `sf` can be found. */
export function createHarness() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "stocktake é2e ")));
  const at = (...parts) => path.join(root, ...parts);
  for (const folder of ["home", "project", "bin", "tmp"]) fs.mkdirSync(at(folder));
  const env = {
    HOME: at("home"),
    USERPROFILE: at("home"),
    PATH: at("bin"),
    TMPDIR: at("tmp"),
    AGENT_STOCKTAKE_DATA_DIR: at("data"),
    AGENT_STOCKTAKE_MANAGED_DIR: at("managed"),
  };
  const running = new Set();

  async function stop(child, signal = "SIGTERM") {
    if (running.delete(child) && child.exitCode === null) await Promise.all([once(child, "exit"), child.kill(signal)]);
  }

  return {
    at,
    env,
    read: (file) => fs.readFileSync(path.resolve(root, file), "utf8"),
    json: (file) => JSON.parse(fs.readFileSync(path.resolve(root, file), "utf8")),
    exists: (file) => fs.existsSync(path.resolve(root, file)),
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(at(file)), { recursive: true });
        fs.writeFileSync(at(file), content);
      }
    },
    copy: (from, to) => fs.cpSync(path.join(PROJECT, from), at(to), { recursive: true }),
    run: (...args) => spawnSync(process.execPath, [BIN, ...args], { cwd: at("project"), env, encoding: "utf8" }),

    async serve(...args) {
      const child = spawn(process.execPath, [BIN, "--no-open", "--port", "0", ...args], { cwd: at("project"), env });
      running.add(child);
      let stderr = "";
      child.stderr.on("data", (data) => {
        stderr += data;
      });
      for await (const link of readline.createInterface(child.stdout)) {
        return {
          link,
          origin: new URL(link).origin,
          pid: child.pid,
          stderr: () => stderr,
          stop: (signal) => stop(child, signal),
        };
      }
      throw new Error(`The server printed no link.\n${stderr}`);
    },

    async dispose() {
      await Promise.all([...running].map((child) => stop(child)));
      fs.rmSync(root, { recursive: true, force: true });
    },
  };
}

export function agentFile(name, description = `Does ${name} work.`, body = "Do the work.", more = "") {
  return `---\nname: ${name}\ndescription: ${description}\n${more}---\n\n${body}\n`;
}
