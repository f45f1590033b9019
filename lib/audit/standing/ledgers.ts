import path from "node:path";
import type { Db } from "@/db/client";
import { ledgerUpdates } from "@/db/schema/ledger";
import { type Agent, isListed } from "@/lib/model/agents/agent";
import { sumOf } from "@/lib/model/base/collections";
import { type Ledger, type LedgerTotals, ledgerTime } from "@/lib/model/ledger/ledger";
import { playUpdates } from "@/lib/model/ledger/waiting";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Scan } from "@/lib/model/scanning/scan";
import { readLedger } from "@/lib/scan/ledger";
import { agentsById } from "../context";

/** Where the agent-stocktake skill is installed, both keep one ledger. */
export function locateOwnLedger(root: string, disk: Disk): string {
  const skillFolder = path.join(root, "skills", "agent-stocktake");
  return path.join(disk.kindOf(skillFolder) === "folder" ? skillFolder : path.join(root, "stocktake"), "results.json");
}

/** Each ledger as it will read once the updates that wait for it are written. */
export function readLedgers(db: Db, disk: Disk, files: readonly string[]): Ledger[] {
  const waiting = db.select().from(ledgerUpdates).orderBy(ledgerUpdates.id).all();
  return files.map((file) => {
    const updates = waiting.filter(({ ledgerPath }) => ledgerPath === file).map(({ update }) => update);
    const ledger = readLedger(file, disk);
    return updates.length === 0 ? ledger : { ...ledger, entries: playUpdates(ledger, updates).entries };
  });
}

/** The top-level figures of a ledger that covers `agents`, were they set now. */
export function sumTotals(ledger: Ledger, agents: Agent[], scan: Scan, now: number): LedgerTotals {
  const byId = agentsById(scan);
  const covered = new Set(agents);
  // An agent that only another root shadows still counts, or the total would depend on the working directory.
  const isResident = (agent: Agent): boolean => {
    const winner = byId.get(agent.shadowedBy ?? "");
    return isListed(agent) || (winner !== undefined && !covered.has(winner));
  };
  const isOutsideRoot = (agent: Agent): boolean =>
    !agent.editable && (agent.scope === "plugin" || agent.scope === "managed");
  const sumWords = (some: Agent[]): number => sumOf(some.filter(isResident), (agent) => agent.descWords);

  const seesPlugins = scan.target.kind === "everywhere";
  const pluginWords = seesPlugins ? sumWords(agents.filter(isOutsideRoot)) : ledger.pluginDescWords;
  return {
    evaluated_at: ledgerTime(now),
    total_desc_words: sumWords(agents) + (seesPlugins ? 0 : pluginWords),
    ...((pluginWords > 0 || ledger.pluginDescWords > 0) && { plugin_desc_words: pluginWords }),
  };
}
