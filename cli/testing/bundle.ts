import { execFileSync } from "node:child_process";
import { isBuilt } from "@/scripts/setup/build.mjs";

/** Vitest's global set-up for the tests under cli/, which run the command as it is shipped. */
export default function bundle() {
  if (!isBuilt(".")) execFileSync(process.execPath, ["--import", "tsx", "scripts/build-cli.ts"], { stdio: "inherit" });
}
