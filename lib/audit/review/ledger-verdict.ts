import { readOutline } from "@/lib/analysis/outline";
import { type Agent, bodyTextOf, labelOf, listingKey } from "@/lib/model/agents/agent";
import type { LedgerEntry } from "@/lib/model/ledger/ledger";
import { parseVerdict, type Verdict } from "@/lib/model/reviews/verdict";
import type { Scan } from "@/lib/model/scanning/scan";
import { reasonIn } from "./stored";

/** With the details that only its reason holds. Null for a verdict that the other writer made up. */
export function verdictIn(scan: Scan, agent: Agent, entry: LedgerEntry): Verdict | null {
  const verdict = parseVerdict(entry.verdict);
  const reason = reasonIn(entry);
  switch (verdict?.kind) {
    case "merge": {
      const carryOver = readAfter(/\bcarr(?:y|ying|ies) over:? /i, reason) || findOnlyClause(agent, reason);
      return withTargetIn(scan, agent, { ...verdict, carryOver });
    }
    case "dissolve":
      return { ...verdict, absorber: readAfter(/\bDissolve it into /, reason) };
    case "retire":
      return { ...verdict, coveredBy: readAfter(/\bthe need is covered by |\bWhat covers the need instead: /, reason) };
    default:
      return verdict;
  }
}

/** An id holds for one path on one machine, so a merge that has travelled finds its target by name. */
export function withTargetIn(scan: Scan, agent: Agent, verdict: Verdict | null): Verdict | null {
  if (verdict?.kind !== "merge" || scan.agents.some(({ id }) => id === verdict.targetId)) return verdict;
  const peers = scan.agents.filter((other) => other !== agent && listingKey(other) === listingKey(agent));
  const target = peers.find((other) => other.status === "active" && labelOf(other) === verdict.targetName);
  return target ? { ...verdict, targetId: target.id } : verdict;
}

/** The rest of the sentence after the last `lead`, since a drafted reason ends with its conclusion. */
function readAfter(lead: RegExp, reason: string): string {
  const [, ...rests] = reason.split(lead);
  return rests.at(-1)?.split(/\.(?:\s|$)/)[0] ?? "";
}

/** "Only" has other uses in a reason, so it counts just before the name of a section. */
function findOnlyClause(agent: Agent, reason: string): string {
  const titles = readOutline(bodyTextOf(agent)).map(({ title }) => title.toLowerCase());
  const clauses = [...reason.matchAll(/\b(?:only|just|nothing but) (?:the |its )?["“`]?(?=([^.;]+))/gi)];
  const found = clauses.find(([, rest = ""]) => titles.some((title) => rest.toLowerCase().startsWith(title)));
  return found ? found[0] + found[1] : "";
}
