import { memoize } from "@/lib/model/collections";
import type { Disk, TextFile } from "@/lib/model/disk";
import { type Ledger, type LedgerEntry, ledgerEntrySchema, ledgerTotalsSchema } from "@/lib/model/ledger";
import { parseLedger } from "@/lib/model/ledger-text";
import { LIMITS } from "@/lib/model/limits";

const BLANK = { problem: null, evaluatedAt: null, totalDescWords: null, pluginDescWords: 0, entries: new Map() };

export function readLedger(path: string, disk: Disk): Ledger {
  const file = disk.read(path, LIMITS.settingsBytes);
  if (file.ok) return ledgerIn(file);
  if (file.reason === "missing") return { ...BLANK, path, exists: false };
  return { ...BLANK, path, exists: true, problem: { path, line: null, message: file.message } };
}

const ledgerIn = memoize((file: TextFile): Ledger => {
  const parsed = parseLedger(file);
  if (!parsed.ok) return { ...BLANK, path: file.path, exists: true, problem: parsed.problem };

  const entries = new Map<string, LedgerEntry>();
  for (const [key, value] of Object.entries(parsed.value.agents ?? {})) {
    const entry = ledgerEntrySchema.safeParse(value);
    if (entry.success) entries.set(key, entry.data);
  }
  const totals = ledgerTotalsSchema.parse(parsed.value);
  return {
    path: file.path,
    exists: true,
    problem: null,
    evaluatedAt: totals.evaluated_at ?? null,
    totalDescWords: totals.total_desc_words ?? null,
    pluginDescWords: totals.plugin_desc_words ?? 0,
    entries,
  };
});
