import { memoize } from "@/lib/model/base/collections";
import { clip, formatNumber } from "@/lib/model/base/text";
import {
  type Ledger,
  type LedgerEntry,
  ledgerEntrySchema,
  ledgerTotalsSchema,
  parseLedgerTime,
} from "@/lib/model/ledger/ledger";
import { parseLedger } from "@/lib/model/ledger/ledger-text";
import type { Disk, TextFile } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";

const ODDITIES_SHOWN = 10;
const BLANK = {
  problem: null,
  oddities: [],
  evaluatedAt: null,
  totalDescWords: null,
  pluginDescWords: 0,
  entries: new Map(),
};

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
  const messages: string[] = [];
  for (const [key, value] of Object.entries(parsed.value.agents ?? {})) {
    const entry = ledgerEntrySchema.safeParse(value);
    if (entry.success)
      entries.set(key, { ...entry.data, reason: entry.data.reason?.slice(0, LIMITS.reasonCharacters) });
    const fault = entry.success ? findFault(entry.data) : "is not an object, so it counts as no review";
    if (fault) messages.push(`The entry "${clip(key, 80)}" ${fault}. Correct it, or review the agent again.`);
  }
  const totals = ledgerTotalsSchema.parse(parsed.value);
  if (totals.total_desc_words === undefined && (parsed.value.total_desc_words ?? null) !== null)
    messages.unshift(
      '"total_desc_words" is not a number, so no change can be shown. Write it in digits, without quotes.',
    );
  return {
    path: file.path,
    exists: true,
    problem: null,
    oddities: messages.slice(0, ODDITIES_SHOWN).map((message) => ({ path: file.path, line: null, message })),
    evaluatedAt: totals.evaluated_at ?? null,
    totalDescWords: totals.total_desc_words ?? null,
    pluginDescWords: totals.plugin_desc_words ?? 0,
    entries,
  };
});

function findFault({ verdict, reason = "", mtime }: LedgerEntry): string | null {
  if (!verdict) return "has no verdict, so it counts as no review";
  if (reason.length > LIMITS.reasonCharacters)
    return `has a reason over the limit of ${formatNumber(LIMITS.reasonCharacters)} characters, which is shown cut`;
  if (mtime && parseLedgerTime(mtime) === null) return 'has an "mtime" that is not a time like 2026-10-18T16:02:55Z';
  return null;
}
