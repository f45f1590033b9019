import type { Agent } from "@/lib/model/agents/agent";
import type { Disk } from "@/lib/model/scanning/disk";
import { compareFindings } from "./run-rules";

/** Makes one agent of a file that several hosts read. It stands under the first of them, and carries the others. */
export function joinSharedFiles(agents: Agent[], disk: Disk): Agent[] {
  if (!agents.some(({ mayBeShared }) => mayBeShared)) return agents;
  const owners = new Map<string, Agent>();
  return agents.filter((agent) => {
    const file = disk.realPath(agent.path);
    const owner = owners.get(file);
    if (!owner) owners.set(file, agent);
    if (!owner || !agent.mayBeShared || owner.sha256 !== agent.sha256) return true;
    // Two links in one host's folders are two of its agents.
    if ([owner, ...owner.otherReadings].some(({ host }) => host === agent.host)) return true;
    owner.otherReadings = [...owner.otherReadings, agent];
    owner.findings = [...owner.findings, ...agent.findings].sort(compareFindings);
    return false;
  });
}
