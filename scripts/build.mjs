// `npm run build`, and with --if-stale npm's `prepare`, which builds for `npm pack` and for an install from git.
import { build, ensureBuilt } from "./setup/build.mjs";
import { orExit, ROOT } from "./setup/shell.mjs";

await orExit(() => (process.argv.includes("--if-stale") ? ensureBuilt(ROOT) : build(ROOT)));
