import { CommanderError } from "commander";
import { isStocktakeError, messageOf, systemCodeOf } from "@/lib/model/base/errors";
import { createProgram } from "./program";
import { describeCutOutput, warn } from "./terminal";

// A reader such as `head` may close the pipe before all is written.
process.stdout.on("error", (error) => {
  if (systemCodeOf(error) === "EPIPE") process.exit();
  warn(describeCutOutput(error));
  process.exit(2);
});

try {
  // A hook runs at every edit and launch, and takes no flag that is worth loading the hosts for.
  const hosts = process.argv[2] === "hook" ? null : await import("@/lib/scan/host-flags");
  await createProgram(hosts?.HOST_FLAGS ?? [], hosts?.HOST_IDS ?? []).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    warn(
      isStocktakeError(error)
        ? error.message
        : `Unexpected failure: ${messageOf(error)}\nSet AGENT_STOCKTAKE_DEBUG=1 to see where.`,
    );
    if (process.env.AGENT_STOCKTAKE_DEBUG) console.error(error);
    process.exitCode = isStocktakeError(error) && error.code === "refused" ? 1 : 2;
  }
}
