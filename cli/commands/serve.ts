import { randomBytes } from "node:crypto";
import http from "node:http";
import { z } from "zod";
import type { Workspace } from "@/lib/audit/context";
import { openServed } from "@/lib/audit/open-served";
import { rebuildResidencyFromGit } from "@/lib/audit/residency/git-history";
import { serve } from "@/lib/audit/served";
import { listLedgerProblems } from "@/lib/audit/standing/standings";
import { ingestUsage } from "@/lib/audit/usage/ingest";
import { messageOf, StocktakeError } from "@/lib/model/base/errors";
import { plural } from "@/lib/model/base/text";
import { currentEnvironment } from "../environment";
import { parseFlags, parseWorkspaceOptions } from "../flags";
import { warnOfUnread } from "../problems";
import { withProgress } from "../progress";
import { admit } from "../server/guard";
import { listen } from "../server/listen";
import { type Traffic, watchTraffic } from "../server/traffic";
import { loadWebApp } from "../server/web-app";
import { print, warn } from "../terminal";

const PORT_HELP = "give a whole number from 0 to 65535.";

const serveFlags = z.object({
  port: z.coerce.number(PORT_HELP).int(PORT_HELP).min(0, PORT_HELP).max(65_535, PORT_HELP).optional(),
  open: z.boolean(),
  demo: z.boolean().default(false),
});

export async function run(dir: string | undefined, flags: unknown): Promise<void> {
  const { port: askedPort, open, demo } = parseFlags(serveFlags, flags);
  if (demo && dir !== undefined)
    throw new StocktakeError("usage", "--demo brings its own agents. Give either it or a folder.");

  const traffic = watchTraffic();
  const served = await openServed({
    options: parseWorkspaceOptions(dir, flags),
    environment: currentEnvironment(),
    isDemo: demo,
    catchUp: (workspace) => catchUp(workspace, traffic),
  });
  serve(served);
  process.on("exit", () => served.close());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => process.exit(0));
  introduce(served.workspace);

  const server = http.createServer(traffic.note);
  const gate = { port: await listen(server, askedPort), token: randomBytes(24).toString("base64url") };
  const app = loadWebApp(gate.port);
  server.on("request", (request, response) => {
    if (admit(request, response, gate)) app.then((handle) => handle(request, response)).catch(() => response.destroy());
  });
  await app.catch((error: unknown) => {
    server.close();
    throw error;
  });

  const url = `http://127.0.0.1:${gate.port}/?token=${gate.token}`;
  print(url);
  warn("Open that link to begin. Ctrl+C stops the server; every answer is saved as you give it.");
  void served.catchUp();
  if (open) await openBrowser(url);
}

function introduce(workspace: Workspace): void {
  const { agents, target, unreadable, problems } = workspace.scan;
  warnOfUnread({ unreadable, problems: [...problems, ...listLedgerProblems(workspace)] });
  const place = target.kind === "everywhere" ? "every scope" : target.path;
  warn(
    `Read ${plural(agents.filter(({ isNote }) => !isNote).length, "definition")} from ${place}${workspace.options.isDemo ? " of the demo, a temporary copy" : ""}.`,
  );
}

async function catchUp(workspace: Workspace, traffic: Traffic): Promise<void> {
  await withProgress((onProgress) => ingestUsage(workspace, onProgress, traffic.awaitLull)).catch(
    warnOf("Usage could not be brought up to date"),
  );
  void traffic
    .awaitLull()
    .then(() => rebuildResidencyFromGit(workspace))
    .catch(warnOf("The history in git could not be read"));
}

function warnOf(failure: string): (error: unknown) => void {
  return (error) => warn(`${failure}: ${messageOf(error)}`);
}

async function openBrowser(url: string): Promise<void> {
  try {
    const { default: open } = await import("open");
    (await open(url)).on("error", () => warn("No browser could be opened."));
  } catch {
    warn("No browser could be opened.");
  }
}
