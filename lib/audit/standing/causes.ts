import { hashText } from "@/lib/hosts/identity";
import type { Agent } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { type Ledger, type LedgerEntry, parseLedgerTime } from "@/lib/model/ledger/ledger";
import type { ReviewCause } from "@/lib/model/ledger/summary";
import { recordsApplied } from "./entries";

/** The findings that bring a judged agent back unless its reviewer saw them, each with its key in the ledger. */
export type SeriousFindings = (agent: Agent) => { key: string; topic: Finding["topic"] }[];

export function isSerious({ severity, topic }: Finding): boolean {
  return severity === "blocking" || topic === "reference";
}

/** Why an agent is due for review, or null while its verdict holds. */
export function findCause(
  agent: Agent,
  entry: LedgerEntry | null,
  ledger: Ledger,
  listSerious: SeriousFindings,
): ReviewCause | null {
  if (!entry?.verdict) return "new";
  if (differsFromJudged(agent, entry, ledger)) return recordsApplied("remove", entry) ? "new" : "changed";
  const unseen = listSerious(agent).filter(({ key }) => !entry.known_findings?.includes(key));
  if (unseen.some(({ topic }) => topic === "reference")) return "broken-reference";
  return unseen.length > 0 ? "new-finding" : null;
}

function differsFromJudged(agent: Agent, entry: LedgerEntry, ledger: Ledger): boolean {
  if (entry.sha256 === agent.sha256) return false;
  if (entry.sha256) {
    // A teammate's checkout may hold the same text with the other line ends.
    const { text } = agent.excerpt;
    return ![text, text.replaceAll("\n", "\r\n")].some((spelling) => hashText(spelling) === entry.sha256);
  }
  const judgedAt =
    parseLedgerTime(entry.mtime) ?? parseLedgerTime(entry.evaluated_at) ?? parseLedgerTime(ledger.evaluatedAt);
  return judgedAt === null || Math.floor(agent.mtimeMs / 1000) > Math.floor(judgedAt / 1000);
}
