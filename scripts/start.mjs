// `npm start [-- args]`: installs and builds what is missing or stale, then runs the command.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ensureBuilt } from "./setup/build.mjs";
import { ensureInstalled, SQLITE_ADVICE } from "./setup/install.mjs";
import { orExit, ROOT, say } from "./setup/shell.mjs";

await orExit(async () => {
  const { hasSqlite } = await ensureInstalled(ROOT);
  await ensureBuilt(ROOT);
  if (!hasSqlite) say(SQLITE_ADVICE);
});

// npm runs scripts in the package's folder, but the user's paths start from where they typed the command.
if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
process.env.NEXT_TELEMETRY_DISABLED = "1";

// In this process, so that signals, stdin and the exit code are the command's own.
const command = path.join(ROOT, "dist", "cli.js");
process.argv[1] = command;
await import(pathToFileURL(command).href);
