import path from "node:path";
import type { Db } from "@/db/client";
import { flushLedgers, queueLedgerUpdate } from "@/lib/apply/ledger";
import type { Agent } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { groupBy, sumOf, unique } from "@/lib/model/base/collections";
import type { Problem } from "@/lib/model/base/errors";
import {
  type Ledger,
  type LedgerEntry,
  type LedgerFields,
  type LedgerTotals,
  ledgerTime,
  parseLedgerTime,
} from "@/lib/model/ledger/ledger";
import type { ReviewCause } from "@/lib/model/ledger/summary";
import { readLedger } from "@/lib/scan/ledger";
import { agentsById, type Records, rootsInView, type Workspace } from "../context";
import { findCause, isSerious, type SeriousFindings } from "./causes";
import { assignSlots, indexOriginals, type Slot } from "./entries";
import { locateOwnLedger, readLedgers, sumTotals } from "./ledgers";
import { spellPortably } from "./portable";
import { findingsWithRemoved } from "./removed-agents";

export interface Standing extends Slot {
  /** Without an entry of its own, that of the agent which it is an improved copy of. */
  inherited: LedgerEntry | null;
  cause: ReviewCause | null;
}

/** Where each agent stands, as of one reading of the ledgers. It is this folder's only face. */
export interface Standings {
  ledgers: Ledger[];
  get(agentId: string): Standing | undefined;
  /** Where a review's entry belongs now. A repair or a rename may have changed the key since it was judged. */
  findSlot(review: { agentId: string; ledgerPath: string; ledgerKey: string }): Slot;
  /** The entry of the agent that this one is an unchanged, improved copy of. */
  findOriginal(agent: Agent): LedgerEntry | undefined;
  /** The scan's findings, and those that only the ledgers can tell. */
  listFindings(agent: Agent): Finding[];
  /** What an entry says about the agent's text, as opposed to its verdict. */
  describeText(agent: Agent): LedgerFields;
  /** The change in description words since the ledgers' totals; null if none has one. */
  measureDelta(): number | null;
  /** Queue in the transaction that commits the fact, and call `writeLedgers` after it. */
  queueEntry(tx: Db, slot: Slot, fields: LedgerFields): void;
  queueTotals(tx: Db, ledger: Ledger): void;
}

type LedgerSettings = Pick<Workspace, "options" | "environment" | "scanner">;
export type StandingSources = LedgerSettings & Records;

export function locateLedger({ options, environment, scanner }: LedgerSettings, root: string): string {
  return options.ledger ? path.resolve(environment.cwd, options.ledger) : locateOwnLedger(root, scanner.context().disk);
}

export function readStandings(sources: StandingSources): Standings {
  const { db, scan } = sources;
  const { disk } = sources.scanner.context();
  const rootsByLedger = groupBy(rootsInView(scan), (root) => locateLedger(sources, root));
  // A ledger's keys and total cover every host, whichever are in view.
  const whole = scan.withEveryHost();
  const agentsByRoot = groupBy(whole.agents, ({ root }) => root);
  const agentsIn = (ledger: Ledger): Agent[] =>
    rootsByLedger.get(ledger.path)?.flatMap((root) => agentsByRoot.get(root) ?? []) ?? [];
  const sumUp = (ledger: Ledger): LedgerTotals => sumTotals(ledger, agentsIn(ledger), whole, sources.now());

  const ledgers = readLedgers(db, disk, [...rootsByLedger.keys()]);
  const originals = indexOriginals(ledgers);
  const portable = spellPortably(scan.roots, sources.environment.home);
  const listFindings = findingsWithRemoved(scan, ledgers);
  const listSerious: SeriousFindings = (agent) =>
    listFindings(agent)
      .filter(isSerious)
      .map((finding) => ({ key: portable.findingKey(agent, finding), topic: finding.topic }));

  /** A link to another host's file is an agent of its own only while that host is left out. */
  function withThoseInView(ledger: Ledger): Agent[] {
    const roots = rootsByLedger.get(ledger.path) ?? [];
    const apart = scan.agents.filter(({ id, root }) => !agentsById(whole).has(id) && roots.includes(root));
    return [...agentsIn(ledger), ...apart];
  }

  let slots: Map<string, Slot> | undefined;
  function get(agentId: string): Standing | undefined {
    slots ??= new Map(ledgers.flatMap((ledger) => assignSlots(ledger, withThoseInView(ledger), portable)));
    const [agent, slot] = [agentsById(scan).get(agentId), slots.get(agentId)];
    if (!agent || !slot) return undefined;
    const original = slot.entry ? undefined : originals.get(agent.sha256);
    const inherited = original ? { ...original, sha256: agent.sha256 } : null;
    return { ...slot, inherited, cause: findCause(agent, slot.entry ?? inherited, slot.ledger, listSerious) };
  }

  function queueEntry(tx: Db, { ledger, key, movedFrom, entry }: Slot, fields: LedgerFields): void {
    const seen = { verdict: entry?.verdict, evaluated_at: entry?.evaluated_at };
    queueLedgerUpdate(tx, ledger.path, { kind: "entry", key, movedFrom, seen, fields, totals: sumUp(ledger) });
  }

  return {
    ledgers,
    get,
    listFindings,
    queueEntry,
    findOriginal: ({ sha256 }) => originals.get(sha256),
    findSlot({ agentId, ledgerPath, ledgerKey }): Slot {
      const standing = get(agentId);
      if (standing?.ledger.path === ledgerPath) return standing;
      const ledger = ledgers.find((each) => each.path === ledgerPath) ?? readLedger(ledgerPath, disk);
      return { ledger, key: ledgerKey, entry: ledger.entries.get(ledgerKey) ?? null };
    },
    describeText(agent): LedgerFields {
      const known = unique(listSerious(agent).map(({ key }) => key));
      return {
        path: portable.path(agent),
        desc_words: agent.descWords,
        body_lines: agent.bodyLines,
        mtime: ledgerTime(agent.mtimeMs),
        sha256: agent.sha256,
        known_findings: known.length > 0 ? known : null,
      };
    },
    measureDelta(): number | null {
      const totalled = ledgers.filter(({ totalDescWords }) => totalDescWords !== null);
      if (totalled.length === 0) return null;
      return sumOf(totalled, (ledger) => sumUp(ledger).total_desc_words - (ledger.totalDescWords ?? 0));
    },
    queueTotals(tx, ledger): void {
      // An entry with no hash and no time goes by the ledger's. Moving that would pass off its changed agent as judged.
      const judged = { evaluated_at: ledgerTime(parseLedgerTime(ledger.evaluatedAt) ?? 0) };
      for (const { key, movedFrom, entry, cause } of agentsIn(ledger).flatMap(({ id }) => get(id) ?? [])) {
        if (cause !== "changed" || entry?.sha256 || entry?.mtime || entry?.evaluated_at) continue;
        queueEntry(tx, { ledger, key: movedFrom ?? key, entry }, judged);
      }
      queueLedgerUpdate(tx, ledger.path, { kind: "totals", totals: sumUp(ledger) });
    },
  };
}

/** Writes the updates that wait, and remembers which ledgers could not take theirs. */
export function writeLedgers(workspace: Pick<Workspace, "db" | "ledgerProblems">): Problem[] {
  workspace.ledgerProblems = flushLedgers(workspace.db);
  return workspace.ledgerProblems;
}

/** Ledgers in view that do not parse, or that could not be written. */
export function listLedgerProblems(workspace: Workspace): Problem[] {
  return readStandings(workspace).ledgers.flatMap(
    (ledger) => ledger.problem ?? workspace.ledgerProblems.filter((problem) => problem.path === ledger.path),
  );
}
