import { spawn } from "node:child_process";
import { once } from "node:events";
import readline from "node:readline";
import { type Browser, chromium } from "@playwright/test";
import type { Home } from "./bench/home";
import { BIN } from "./bench/timing";
import { ensureChromium } from "./setup/chromium.mjs";

export interface Dashboard {
  link: string;
  origin: string;
  stop(): Promise<unknown>;
}

export async function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: await ensureChromium(process.env) });
}

/** Serves the built dashboard in a throwaway home. */
export async function serveDashboard(home: Home, args: readonly string[] = []): Promise<Dashboard> {
  const env = { ...home.variables, NODE_ENV: "production" } as const;
  const server = spawn(process.execPath, [BIN, "--no-open", "--port", "0", ...args], { cwd: home.path, env });
  const kill = (): boolean => server.kill();
  process.on("exit", kill);
  const stopped = once(server, "exit").then(() => process.off("exit", kill));
  for await (const link of readline.createInterface(server.stdout)) {
    return { link, origin: new URL(link).origin, stop: () => Promise.all([stopped, kill()]) };
  }
  throw new Error("The dashboard did not start. Run `npm run build` first.");
}
