import { setFlagsFromString } from "node:v8";

/** Fifteen times V8's own. */
const BYTECODE_BEFORE_OPTIMIZING = 1_000_000;

/**
 * For a command that scans once and exits. Node 20 would spend a third of such a run's processor time optimizing
 * functions that are about to finish. Those that stay busy, as in a large scan, are still optimized.
 */
export function tuneForShortRun(): void {
  // Later versions have no such flag, and would say so on stderr.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString(`--interrupt-budget=${BYTECODE_BEFORE_OPTIMIZING}`);
}
