import { messageOf, systemCodeOf } from "@/lib/model/base/errors";
import type { Outcome } from "@/lib/model/scanning/host-usage";

export function failure(status: Outcome["status"], message: string | null): Outcome {
  return { status, message, skippedLines: 0, firstSkippedLine: null, period: null };
}

export function isMissing(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(systemCodeOf(error) ?? "");
}

/** Throws again whatever did not come from the file system: a fault of our own database is not the source's. */
export function describeCause(error: unknown): string {
  if (!(error instanceof Error && "syscall" in error)) throw error;
  return systemCodeOf(error) ?? messageOf(error);
}

export function unreadable(error: unknown): Outcome {
  if (isMissing(error)) return failure("missing", null);
  return failure("unreadable", `It cannot be read (${describeCause(error)}). Check its permissions.`);
}
