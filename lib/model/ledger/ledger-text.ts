import { z } from "zod";
import { isRecord, type Parsed, parseJson } from "../base/json";
import type { TextFile } from "../scanning/disk";

type JsonObject = Record<string, unknown>;

/** The whole file, with every key that any program has put there. */
export type LedgerDocument = JsonObject & { agents?: JsonObject };

// `custom` hands the object through as it is, where `looseObject` would reorder its keys and drop `__proto__`.
const documentSchema = z.custom<LedgerDocument>(
  (value) => isRecord(value) && (value.agents === undefined || isRecord(value.agents)),
  'expected an object, with "agents" keyed by name',
);

export function parseLedger(file: Pick<TextFile, "path" | "text">): Parsed<LedgerDocument> {
  const parsed = parseJson(file, documentSchema);
  if (parsed.ok) return parsed;
  const message = `${parsed.problem.message} The ledger is left as it is; correct it or move it aside, and waiting verdicts are then written.`;
  return { ok: false, problem: { ...parsed.problem, message } };
}
