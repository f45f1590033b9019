import type { ReadProgress } from "@/lib/model/usage";

/** Runs `read` with a line of progress on a terminal, which is gone again afterwards. */
export function withProgress(read: (onProgress: (progress: ReadProgress) => void) => Promise<void>): Promise<void> {
  return read(showProgress).finally(clearProgress);
}

function showProgress({ bytesRead, bytesTotal }: ReadProgress): void {
  if (!process.stderr.isTTY || bytesTotal === 0) return;
  const megabytes = (bytes: number): number => Math.round(bytes / 2 ** 20);
  clearProgress();
  process.stderr.write(`Reading usage records: ${megabytes(bytesRead)} of ${megabytes(bytesTotal)} MB`);
}

function clearProgress(): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(1);
}
