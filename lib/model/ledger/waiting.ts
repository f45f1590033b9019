import { type Ledger, type LedgerEntry, type LedgerUpdate, parseLedgerTime } from "./ledger";

type EntryUpdate = Extract<LedgerUpdate, { kind: "entry" }>;

/**
 * Plays updates over a ledger as it reads now. One that has waited, behind conflict marks for instance, gives way to
 * a newer verdict that arrived meanwhile, and is left out of `kept`.
 */
export function playUpdates(
  ledger: Pick<Ledger, "entries" | "evaluatedAt">,
  updates: readonly LedgerUpdate[],
): { entries: Ledger["entries"]; kept: LedgerUpdate[] } {
  const entries = new Map(ledger.entries);
  const kept: LedgerUpdate[] = [];
  const overtaken = new Set<string>();
  for (const update of updates) {
    if (update.kind === "entry") {
      const { key, movedFrom = key, fields, seen } = update;
      // An answer that does not say which verdict it is for shares the fate of the update before it.
      const isBare = !seen && fields.verdict === undefined;
      if (isBare ? overtaken.has(key) : isOvertaken(update, entries.get(key), ledger.evaluatedAt)) {
        overtaken.add(key);
        continue;
      }
      overtaken.delete(key);
      const { action, known_findings, ...rest } = { ...entries.get(movedFrom), ...fields };
      entries.delete(movedFrom);
      entries.set(key, { ...rest, action: action ?? undefined, known_findings: known_findings ?? undefined });
    }
    kept.push(update);
  }
  return { entries, kept };
}

function isOvertaken({ fields, seen }: EntryUpdate, entry: LedgerEntry | undefined, ledgerAt: string | null): boolean {
  if (!entry?.verdict) return false;
  const holds = (other: Pick<LedgerEntry, "verdict" | "evaluated_at">): boolean =>
    other.verdict === entry.verdict && other.evaluated_at === entry.evaluated_at;
  // Someone else has carried out the verdict that was passed over here.
  if (holds({ ...seen, ...fields }))
    return entry.action === "applied" && (fields.action === "declined" || fields.action === "skipped");
  // What the reviewer had in view is replaced, whatever its writer's clock said.
  if (seen && holds(seen)) return false;
  if (fields.verdict === undefined) return true;
  return (parseLedgerTime(entry.evaluated_at ?? ledgerAt) ?? 0) > (parseLedgerTime(fields.evaluated_at) ?? 0);
}
