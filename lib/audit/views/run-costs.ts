import { labelOf } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import type { UsageReport } from "@/lib/model/usage";
import type { RunCostRow } from "@/lib/model/views/trends";
import type { Workspace } from "../context";
import { shownPath } from "../display";

/** Built-in agents are among them, as a yardstick for one's own. */
export function listRunCosts(workspace: Workspace, { byAgent, undefinedNames }: UsageReport): RunCostRow[] {
  const everyName = [
    ...workspace.scan.agents.map((agent) => ({
      id: agent.id,
      name: labelOf(agent),
      file: agent.path,
      cost: byAgent.get(agent.id)?.cost,
    })),
    ...[...undefinedNames].map(([name, { cost }]) => ({ id: null, name, file: null, cost })),
  ];
  const rows = everyName.flatMap(({ cost, ...row }) => (cost ? { ...row, cost } : []));
  const byName = groupBy(rows, ({ name }) => name);
  const countTokens = ({ cost }: RunCostRow): number => cost.tokens?.total ?? -1;
  return rows
    .map(({ file, ...row }) => ({
      ...row,
      path: file && byName.get(row.name)?.length !== 1 ? shownPath(workspace, file) : null,
    }))
    .sort((a, b) => countTokens(b) - countTokens(a) || compareText(a.name, b.name));
}
