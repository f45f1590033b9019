import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { eq } from "drizzle-orm";
import { type Db, underLock } from "@/db/client";
import { ledgerUpdates } from "@/db/schema/ledger";
import { decodeText } from "@/lib/documents/decode";
import { groupBy } from "@/lib/model/base/collections";
import { isStocktakeError, type Problem } from "@/lib/model/base/errors";
import { type LedgerUpdate, ledgerEntrySchema, ledgerTotalsSchema } from "@/lib/model/ledger/ledger";
import { type LedgerDocument, parseLedger } from "@/lib/model/ledger/ledger-text";
import { playUpdates } from "@/lib/model/ledger/waiting";
import { findMissingFolders, followLinks, stateAt } from "./file-state";
import { changeMember, detectLayout, inside, type Layout, renameMember, valueText } from "./json-members";
import { assertPossible, effectiveSteps, planStep, sha256 } from "./plan";
import { adviceOn, clearTemporary, writeState } from "./write";

/** Call it in the transaction that commits the fact, and `flushLedgers` after that. */
export function queueLedgerUpdate(tx: Db, ledgerPath: string, update: LedgerUpdate): void {
  const folder = dirname(ledgerPath);
  const within = dirname(findMissingFolders(folder)[0] ?? folder);
  tx.insert(ledgerUpdates)
    .values({ ledgerPath, update: update.kind === "entry" ? { ...update, within } : update })
    .run();
}

/** Writes what is waiting. A ledger that cannot take its updates is reported, and they go on waiting. */
export function flushLedgers(db: Db): Problem[] {
  if (!db.select({ id: ledgerUpdates.id }).from(ledgerUpdates).get()) return [];
  return underLock(db, (tx) => {
    const problems: Problem[] = [];
    const waiting = tx.select().from(ledgerUpdates).orderBy(ledgerUpdates.id).all();
    for (const [path, rows] of groupBy(waiting, (row) => row.ledgerPath)) {
      const updates = rows.map((row) => row.update);
      // Writing would make a project that was renamed again. Its updates wait for it to come back.
      const newest = updates.findLast((update) => update.kind === "entry");
      if (newest?.within && !existsSync(newest.within)) continue;
      // The first row waits until a write succeeds, so a retry after a crash finds the same temporary file.
      const problem = tryWrite(path, updates, `ledger-${sha256(JSON.stringify(rows[0])).slice(0, 8)}`);
      if (problem) problems.push(problem);
      else tx.delete(ledgerUpdates).where(eq(ledgerUpdates.ledgerPath, path)).run();
    }
    return problems;
  });
}

function tryWrite(path: string, updates: readonly LedgerUpdate[], tag: string): Problem | null {
  try {
    return write(path, updates, tag);
  } catch (error) {
    const cause = isStocktakeError(error) ? error.message : adviceOn(error);
    return { path, line: null, message: `The ledger could not be written, and its verdicts are waiting. ${cause}` };
  }
}

function write(path: string, updates: readonly LedgerUpdate[], tag: string): Problem | null {
  const realPath = followLinks(path);
  clearTemporary(realPath, tag);
  const current = stateAt(realPath);
  let text = current.kind === "file" ? decodeText(current.bytes) : null;
  const parsed = parseLedger({ path, text: text ?? "{}" });
  if (!parsed.ok) return parsed.problem;
  for (const update of dropOvertaken(parsed.value, updates)) text = merge(text, update);
  if (text === null) return null;

  const steps = effectiveSteps([planStep(path, text)]);
  assertPossible(steps);
  for (const step of steps) writeState(realPath, current, step.after, tag);
  return null;
}

function dropOvertaken(document: LedgerDocument, updates: readonly LedgerUpdate[]): LedgerUpdate[] {
  const keys = updates.flatMap((update) =>
    update.kind === "entry" ? [update.key, update.movedFrom ?? update.key] : [],
  );
  const entries = new Map(keys.map((key) => [key, ledgerEntrySchema.catch({}).parse(document.agents?.[key])]));
  return playUpdates({ entries, evaluatedAt: ledgerTotalsSchema.parse(document).evaluated_at ?? null }, updates).kept;
}

/** Null is a ledger that is not there. Only a verdict creates it. */
function merge(text: string | null, update: LedgerUpdate): string | null {
  if (update.kind === "totals") return text === null ? null : withFields(text, update.totals, detectLayout(text));

  const document = text ?? `${JSON.stringify(update.totals, null, 2)}\n`;
  const top = detectLayout(document);
  const { key, fields, movedFrom = key } = update;
  return changeMember(document, "agents", top, (agents = "{}") => {
    const moved = movedFrom === key ? agents : renameMember(agents, movedFrom, key, inside(top));
    return changeMember(moved, key, inside(top), (entry) =>
      withFields(entry?.startsWith("{") ? entry : "{}", fields, inside(inside(top))),
    );
  });
}

function withFields(object: string, fields: object, layout: Layout): string {
  let text = object;
  for (const [name, value] of Object.entries(fields)) {
    text = changeMember(text, name, layout, () => (value === null ? undefined : valueText(value, layout)));
  }
  return text;
}
