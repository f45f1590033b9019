import { messageOf, systemCodeOf } from "@/lib/model/base/errors";
import type { ReadPeriod, UsageSource } from "@/lib/model/usage";
import type { SourceStore } from "./store";

/** One read of one source. */
export interface Reading {
  store: SourceStore;
  /** When the read began. */
  now: number;
  /** Reused from file to file. */
  scratch: Buffer;
  /** Adds to the bytes that are waiting to be read. */
  expect(bytes: number): void;
  /** Reports bytes read, and lets the rest of the process run if it has waited long enough. */
  advance(bytes: number): Promise<void>;
}

export interface Outcome extends Pick<UsageSource, "status" | "message" | "skippedLines" | "firstSkippedLine"> {
  /** What this read proves to be on record. */
  period: ReadPeriod | null;
}

export function failure(status: UsageSource["status"], message: string | null): Outcome {
  return { status, message, skippedLines: 0, firstSkippedLine: null, period: null };
}

export function isMissing(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(systemCodeOf(error) ?? "");
}

/** Throws again whatever did not come from the file system: a fault of our own database is not the source's. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error && "syscall" in error)) throw error;
  return systemCodeOf(error) ?? messageOf(error);
}

export function unreadable(error: unknown): Outcome {
  if (isMissing(error)) return failure("missing", null);
  return failure("unreadable", `It cannot be read (${causeOf(error)}). Check its permissions.`);
}
