import { type Browser, chromium } from "@playwright/test";
import { execa } from "execa";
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
export async function serveDashboard(
  home: Omit<Home, "root">,
  args: string[] = [],
  bin: string = BIN,
): Promise<Dashboard> {
  const options = { cwd: home.path, env: home.variables, extendEnv: false, reject: false };
  const server = execa(process.execPath, [bin, "--no-open", "--port", "0", ...args], options);
  const { value: link } = await server.iterable().next();
  if (link) return { link, origin: new URL(link).origin, stop: () => Promise.all([server, server.kill()]) };
  throw new Error("The dashboard did not start. Run `npm run build` first.");
}
