import type { Problem } from "../base/errors";

export interface ShellView {
  folder: string;
  isDemo: boolean;
  scannedAt: number;
  toReview: number;
  toDecide: number;
  /** Null unless usage records are being read. */
  usagePercent: number | null;
  interrupted: number;
  /** Set once the open database is no longer the one on disk. */
  lostDatabase: string | null;
  ledgerProblems: Problem[];
}
