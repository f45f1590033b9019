import { labelOf } from "@/lib/model/agents/agent";
import { compareText } from "@/lib/model/base/text";
import type { Scan } from "@/lib/model/scanning/scan";
import type { UsageReport } from "@/lib/model/usage";
import type { RunCostRow } from "@/lib/model/views/trends";

/** Built-in agents are among them, as a yardstick for one's own. */
export function listRunCosts(scan: Scan, { byAgent, undefinedNames }: UsageReport): RunCostRow[] {
  const everyName = [
    ...scan.agents.map((agent) => ({ id: agent.id, name: labelOf(agent), cost: byAgent.get(agent.id)?.cost })),
    ...[...undefinedNames].map(([name, { cost }]) => ({ id: null, name, cost })),
  ];
  const countTokens = ({ cost }: RunCostRow): number => cost.tokens?.total ?? -1;
  return everyName
    .flatMap(({ id, name, cost }) => (cost ? { id, name, cost } : []))
    .sort((a, b) => countTokens(b) - countTokens(a) || compareText(a.name, b.name));
}
