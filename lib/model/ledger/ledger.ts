import { z } from "zod";
import type { Problem } from "../base/errors";
import { ACTIONS, type Action } from "../reviews/verdict";

/** Other programs write the ledger too, so a field of the wrong type reads as absent. The file keeps it. */
function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

export const ledgerEntrySchema = z.object({
  path: lenient(z.string()),
  desc_words: lenient(z.number()),
  body_lines: lenient(z.number()),
  verdict: lenient(z.string()),
  reason: lenient(z.string()),
  mtime: lenient(z.union([z.string(), z.number()])),
  sha256: lenient(z.string()),
  evaluated_at: lenient(z.string()),
  action: lenient(z.enum(ACTIONS)),
  /** Blocking findings and broken references that the reviewer saw, so that only new ones bring the agent back. */
  known_findings: lenient(z.array(z.string())),
  /** Question 5 got a No, whatever the verdict. */
  dissolve_candidate: lenient(z.boolean()),
  /** The text of the copy that an applied edit went into, where the agent itself cannot be edited. */
  copy_sha256: lenient(z.string()),
});
export type LedgerEntry = z.infer<typeof ledgerEntrySchema>;

export const ledgerTotalsSchema = z.object({
  evaluated_at: lenient(z.string()),
  total_desc_words: lenient(z.number()),
  plugin_desc_words: lenient(z.number()),
});

export interface Ledger {
  path: string;
  exists: boolean;
  /** Set when the file does not parse. It is then never written. */
  problem: Problem | null;
  /** What was passed over or cut short in a file that parses. */
  oddities: Problem[];
  evaluatedAt: string | null;
  totalDescWords: number | null;
  pluginDescWords: number;
  entries: ReadonlyMap<string, LedgerEntry>;
}

export interface LedgerTotals {
  evaluated_at: string;
  total_desc_words: number;
  /** The part of the total from plugins and managed folders, which a scan of the root alone does not see. */
  plugin_desc_words?: number;
}

/** Fields to set in an entry. Null removes the key. */
export type LedgerFields = Omit<LedgerEntry, "action" | "known_findings"> & {
  action?: Action | null;
  known_findings?: string[] | null;
};

/** A change to one ledger. It waits in the database until the file has it. */
export type LedgerUpdate =
  /** Only the given fields change. `totals` is for a file not yet there. */
  | {
      kind: "entry";
      key: string;
      fields: LedgerFields;
      totals: LedgerTotals;
      /** The key that the entry had before the agent was renamed. */
      movedFrom?: string;
      /** The nearest folder above the ledger's own that was there when this was queued. */
      within?: string;
      /** The verdict that the entry had in view when this was queued. */
      seen?: Pick<LedgerEntry, "verdict" | "evaluated_at">;
    }
  | { kind: "totals"; totals: LedgerTotals };

/** UTC, to the second. */
export function ledgerTime(milliseconds: number): string {
  return `${new Date(milliseconds).toISOString().slice(0, 19)}Z`;
}

/** Milliseconds from a time in epoch or ISO form. One without a zone is UTC. */
export function parseLedgerTime(time: string | number | null | undefined): number | null {
  const text = String(time ?? "").trim();
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text) < 1e11 ? Number(text) * 1000 : Number(text);
  // `Date.parse` would guess at 01/02/2026, and even at "version 1".
  if (!/^\d{4}-\d\d-\d\d/.test(text)) return null;
  const lacksZone = /^\d{4}-\d\d-\d\d[T ][\d:.]+$/.test(text);
  const parsed = Date.parse(lacksZone ? `${text.replace(" ", "T")}Z` : text);
  return Number.isNaN(parsed) ? null : parsed;
}
