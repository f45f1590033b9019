import { labelOf } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import type { RuleView } from "@/lib/model/views/rules";
import { ruleReference } from "@/lib/scan/rule-reference";
import type { Workspace } from "../context";
import { placeFinding } from "./agent-parts";

const FINDINGS_SHOWN = 20;

export function rulesView(workspace: Workspace): RuleView[] {
  const { scan } = workspace;
  const byRule = groupBy(scan.findings, ({ rule }) => rule);
  const owned = scan.agents
    .filter(({ isNote }) => !isNote)
    .flatMap((agent) => agent.findings.map((finding) => [finding, agent] as const));
  const owners = new Map(owned);
  const ownedByRule = groupBy(owned, ([{ rule }]) => rule);

  return ruleReference().map((rule) => {
    const found = byRule.get(rule.id) ?? [];
    return {
      ...rule,
      found: found.length,
      findings: found.slice(0, FINDINGS_SHOWN).map((finding) => {
        const agent = owners.get(finding);
        return { ...placeFinding(workspace, finding), agent: agent ? { id: agent.id, name: labelOf(agent) } : null };
      }),
      agents: new Set(ownedByRule.get(rule.id)?.map(([, agent]) => agent)).size,
    };
  });
}
