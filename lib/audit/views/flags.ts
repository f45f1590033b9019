import type { Agent } from "@/lib/model/agents/agent";
import { isSameJob } from "@/lib/model/scanning/scan";
import { FLAGS, type Flag } from "@/lib/model/views/agents";
import { agentsById, type Workspace } from "../context";
import { dismissedCandidates, intendedSplits } from "../dismissals";
import { readStandings } from "../standing/standings";
import { prepareIdleDays } from "../usage/idle";

/** Returns a look-up of what needs attention in an agent, less what the reviewer has waved away. */
export function flagsIn(workspace: Workspace): (agent: Agent) => Flag[] {
  const byId = agentsById(workspace.scan);
  const isIntended = intendedSplits(workspace.db);
  const { listFindings } = readStandings(workspace);
  const isDismissed = dismissedCandidates(workspace.db, "suppression");
  const countIdleDays = prepareIdleDays(workspace);
  const overlapping = new Set(
    workspace.scan.overlaps.filter(isSameJob).flatMap((pair) => {
      const [a, b] = [byId.get(pair.a), byId.get(pair.b)];
      return a && b && !isIntended(a, b) ? [a, b] : [];
    }),
  );
  const tests: Record<Flag, (agent: Agent) => boolean> = {
    "not-loaded": ({ status, isNote }) => status === "not-loaded" && !isNote,
    blocking: ({ status, findings }) =>
      status !== "not-loaded" && findings.some(({ severity }) => severity === "blocking"),
    shadowed: ({ status }) => status === "shadowed",
    overlapping: (agent) => overlapping.has(agent),
    suppressing: (agent) => agent.suppression.some((candidate) => !isDismissed(agent, candidate)),
    "broken-reference": (agent) => listFindings(agent).some(({ topic }) => topic === "reference"),
    warned: ({ status, findings }) =>
      status !== "not-loaded" &&
      status !== "shadowed" &&
      findings.some(({ severity, topic }) => severity === "warning" && topic !== "reference"),
    idle: (agent) => countIdleDays(agent) !== null,
  };
  const all = Object.keys(FLAGS) as Flag[];
  return (agent) => all.filter((each) => tests[each](agent));
}
