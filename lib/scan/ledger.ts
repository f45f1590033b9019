import type { Disk } from "@/lib/model/disk";
import { type Ledger, type LedgerEntry, ledgerEntrySchema, ledgerTotalsSchema } from "@/lib/model/ledger";
import { parseLedger } from "@/lib/model/ledger-text";
import { LIMITS } from "@/lib/model/limits";

export function readLedger(path: string, disk: Disk): Ledger {
  const blank: Ledger = {
    path,
    exists: true,
    problem: null,
    evaluatedAt: null,
    totalDescWords: null,
    entries: new Map(),
  };
  const file = disk.read(path, LIMITS.settingsBytes);
  if (!file.ok) {
    return file.reason === "missing"
      ? { ...blank, exists: false }
      : { ...blank, problem: { path, line: null, message: file.message } };
  }
  const parsed = parseLedger(file);
  if (!parsed.ok) return { ...blank, problem: parsed.problem };

  const entries = new Map<string, LedgerEntry>();
  for (const [key, value] of Object.entries(parsed.value.agents ?? {})) {
    const entry = ledgerEntrySchema.safeParse(value);
    if (entry.success) entries.set(key, entry.data);
  }
  const totals = ledgerTotalsSchema.parse(parsed.value);
  return {
    ...blank,
    entries,
    evaluatedAt: totals.evaluated_at ?? null,
    totalDescWords: totals.total_desc_words ?? null,
  };
}
