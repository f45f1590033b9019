import { compileNames, foldName } from "@/lib/analysis/launches/names";
import { findOccurrences } from "@/lib/analysis/launches/occurrences";
import { compileSyntax } from "@/lib/analysis/launches/syntax";
import { hostWithId } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { fileLineOf } from "@/lib/model/base/text";
import type { Ledger } from "@/lib/model/ledger/ledger";
import type { Scan } from "@/lib/model/scanning/scan";
import { recordsApplied } from "./entries";

/** Kept for as long as the agent's scan and the names stay the same, since every page asks. */
const searched = new WeakMap<Agent, { names: string; findings: Finding[] }>();

/**
 * Returns a look-up of an agent's findings, with one more for each removed agent that its body still names.
 * Lint cannot tell such a name from any other word. The ledgers can.
 */
export function findingsWithRemoved(scan: Scan, ledgers: readonly Ledger[]): (agent: Agent) => Finding[] {
  const entries = ledgers.flatMap((ledger) => [...ledger.entries]);
  const removed = new Set(entries.filter(([, entry]) => recordsApplied("remove", entry)).map(([name]) => name));
  for (const { name, status } of scan.agents) if (name !== null && status === "active") removed.delete(name);
  for (const { name } of scan.companions) removed.delete(name);
  const names = [...removed].join("\n");

  return (agent) => {
    if (removed.size === 0) return agent.findings;
    const known = searched.get(agent);
    if (known?.names === names) return known.findings;
    const findings = [...agent.findings, ...[...removed].flatMap((name) => firstMention(agent, name))];
    searched.set(agent, { names, findings });
    return findings;
  };
}

function firstMention({ body, host, name: own, findings }: Agent, name: string): Finding[] {
  if (name === "" || name === own) return [];
  for (const passage of body.filter(({ text }) => text.includes(name))) {
    const dispatch = compileSyntax(hostWithId(host).launchSyntax ?? {});
    const found = findOccurrences(passage.text, compileNames([foldName(name)]), dispatch);
    const first = found.find(({ standing, qualifier }) => standing !== "doubtful" && qualifier === "");
    if (!first) continue;
    const place = { path: passage.path, line: fileLineOf(passage, first.line), column: 1 };
    const onLine = findings.filter(({ topic, line }) => topic === "reference" && line === place.line);
    if (onLine.some(({ message }) => message.includes(name))) return [];
    const message = `It names ${name}, which an audit removed. Name what took its place, or drop the mention.`;
    return [{ rule: "audit/removed-agent", severity: "warning", topic: "reference", ...place, message, fix: null }];
  }
  return [];
}
