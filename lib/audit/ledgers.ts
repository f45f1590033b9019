import path from "node:path";
import { ledgerUpdates } from "@/db/schema/ledger";
import { sha256Of } from "@/lib/hosts/identity";
import { type Agent, isListed } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { groupBy, sumOf, unique } from "@/lib/model/base/collections";
import type { Problem } from "@/lib/model/base/errors";
import { displayPath } from "@/lib/model/base/paths";
import {
  type Ledger,
  type LedgerFields,
  type LedgerTotals,
  type LedgerUpdate,
  ledgerTime,
} from "@/lib/model/ledger/ledger";
import { readLedger } from "@/lib/scan/ledger";
import { agentsById, type Workspace } from "./context";
import { findingsWithRemoved } from "./removed-agents";

export interface LedgerInView {
  ledger: Ledger;
  agents: Agent[];
}

export function ledgerPathOf(workspace: Workspace, root: string): string {
  if (workspace.options.ledger) return path.resolve(workspace.environment.cwd, workspace.options.ledger);
  // Where the agent-stocktake skill is installed, both keep one ledger.
  const skillFolder = path.join(root, "skills", "agent-stocktake");
  const hasSkill = workspace.scanner.context().disk.kindOf(skillFolder) === "folder";
  return path.join(hasSkill ? skillFolder : path.join(root, "stocktake"), "results.json");
}

export function rootsInView({ scan }: Workspace): string[] {
  return unique([scan.target.root, ...scan.roots.map((root) => root.path)]);
}

/** Each ledger as it will read once the updates that wait for it are written, with the agents that it covers. */
export function ledgersInView(workspace: Workspace): LedgerInView[] {
  const { disk } = workspace.scanner.context();
  const agentsByRoot = groupBy(workspace.scan.agents, (agent) => agent.root);
  const waiting = groupBy(
    workspace.db.select().from(ledgerUpdates).orderBy(ledgerUpdates.id).all(),
    (row) => row.ledgerPath,
  );
  const rootsByLedger = groupBy(rootsInView(workspace), (root) => ledgerPathOf(workspace, root));
  return [...rootsByLedger].map(([file, roots]) => ({
    ledger: withUpdates(readLedger(file, disk), waiting.get(file)?.map((row) => row.update) ?? []),
    agents: roots.flatMap((root) => agentsByRoot.get(root) ?? []),
  }));
}

/** Ledgers in view that do not parse, or that could not be written. */
export function ledgerProblemsOf(workspace: Workspace): Problem[] {
  return ledgersInView(workspace).flatMap(
    ({ ledger }) => ledger.problem ?? workspace.ledgerProblems.filter(({ path: file }) => file === ledger.path),
  );
}

function withUpdates(ledger: Ledger, updates: readonly LedgerUpdate[]): Ledger {
  if (updates.length === 0) return ledger;
  const entries = new Map(ledger.entries);
  for (const update of updates) {
    if (update.kind !== "entry") continue;
    const { action, known_findings, ...rest } = { ...entries.get(update.movedFrom ?? update.key), ...update.fields };
    if (update.movedFrom !== undefined) entries.delete(update.movedFrom);
    entries.set(update.key, { ...rest, action: action ?? undefined, known_findings: known_findings ?? undefined });
  }
  return { ...ledger, entries };
}

/** The top-level figures of a ledger, were they set now. */
export function totalsOf(workspace: Workspace, { ledger, agents }: LedgerInView): LedgerTotals {
  const byId = agentsById(workspace.scan);
  const covered = new Set(agents);
  // An agent that only another root shadows still counts, or the total would depend on the working directory.
  const isResident = (agent: Agent): boolean => {
    const winner = byId.get(agent.shadowedBy ?? "");
    return isListed(agent) || (winner !== undefined && !covered.has(winner));
  };
  const isOutsideRoot = (agent: Agent): boolean =>
    !agent.editable && (agent.scope === "plugin" || agent.scope === "managed");
  const wordsOf = (some: Agent[]): number => sumOf(some.filter(isResident), (agent) => agent.descWords);

  const seesPlugins = workspace.scan.target.kind === "everywhere";
  const pluginWords = seesPlugins ? wordsOf(agents.filter(isOutsideRoot)) : ledger.pluginDescWords;
  return {
    evaluated_at: ledgerTime(workspace.now()),
    total_desc_words: wordsOf(agents) + (seesPlugins ? 0 : pluginWords),
    ...((pluginWords > 0 || ledger.pluginDescWords > 0) && { plugin_desc_words: pluginWords }),
  };
}

/** The change in description words since the ledgers' totals; null if none has one. */
export function deltaWords(workspace: Workspace, ledgers: readonly LedgerInView[]): number | null {
  const deltas = ledgers.flatMap((view) =>
    view.ledger.totalDescWords === null ? [] : totalsOf(workspace, view).total_desc_words - view.ledger.totalDescWords,
  );
  return deltas.length > 0 ? sumOf(deltas, (delta) => delta) : null;
}

/** What a ledger entry says about the agent's text, as opposed to its verdict. */
export function ledgerFieldsOf(workspace: Workspace, agent: Agent): LedgerFields {
  const known = unique(
    findingsOf(workspace, agent)
      .filter(bringsAgentBack)
      .map((finding) => findingKeyOf(workspace, agent, finding)),
  );
  return {
    path: portablePathOf(workspace, agent),
    desc_words: agent.descWords,
    body_lines: agent.bodyLines,
    mtime: ledgerTime(agent.mtimeMs),
    sha256: agent.sha256,
    known_findings: known.length > 0 ? known : null,
  };
}

export function portablePathOf(workspace: Workspace, agent: Agent): string {
  const base = baseOf(workspace, agent);
  return base
    ? path.relative(base, agent.path).replaceAll(path.sep, "/")
    : displayPath(agent.path, workspace.environment.home);
}

function baseOf(workspace: Workspace, agent: Agent): string | null {
  return workspace.scan.roots.find((root) => root.path === agent.root)?.base ?? null;
}

/** The scan's findings, and those that only the ledgers can tell. */
export function findingsOf(workspace: Workspace, agent: Agent): Finding[] {
  return findingsWithRemoved(workspace.scan, ledgersInView(workspace))(agent);
}

export function bringsAgentBack(finding: Finding): boolean {
  return finding.severity === "blocking" || finding.topic === "reference";
}

/** The same on a teammate's machine, where the folders in the message have other names. */
export function findingKeyOf(workspace: Workspace, agent: Agent, finding: Finding): string {
  const folders = [baseOf(workspace, agent) ?? agent.root, workspace.environment.home];
  const portable = folders.reduce<string>(
    (message, folder) => (folder ? message.replaceAll(folder, "") : message),
    finding.message,
  );
  return `${finding.rule}#${sha256Of(portable).slice(0, 8)}`;
}
