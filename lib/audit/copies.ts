import type { LedgerEntry } from "@/lib/model/ledger/ledger";
import { parseVerdictKind, VERDICTS } from "@/lib/model/reviews/verdict";
import type { LedgerInView } from "./ledgers";

/**
 * An agent that cannot be edited is improved as a copy, which has the original's verdict until it changes. These are
 * the originals' entries, by the hash of their copies.
 */
export function entriesByCopy(ledgers: readonly LedgerInView[]): Map<string, LedgerEntry> {
  const found = new Map<string, LedgerEntry>();
  for (const entry of ledgers.flatMap(({ ledger }) => [...ledger.entries.values()])) {
    if (!entry.copy_sha256 || entry.action !== "applied") continue;
    const kind = parseVerdictKind(entry.verdict ?? "");
    if (kind && VERDICTS[kind].effect === "edit") found.set(entry.copy_sha256, entry);
  }
  return found;
}
