import { loadsInAnotherHost } from "@/lib/model/agents/agent";
import { agentsById, type Workspace } from "../context";
import { isUndone, loadSwitches, type StoredSwitch } from "./records";

/**
 * Whether a verdict waits because its agent is switched off. It comes back with the agent. A verdict on a file of
 * one's own that was already off when it was judged is meant, and does not wait.
 */
export function isSetAsideIn({
  db,
  scan,
}: Pick<Workspace, "db" | "scan">): (review: { agentId: string; savedAt: number | null }) => boolean {
  let made: StoredSwitch[] | undefined;
  return ({ agentId, savedAt }) => {
    const agent = agentsById(scan).get(agentId);
    if (agent && (agent.status !== "disabled" || loadsInAnotherHost(agent))) return false;
    if (agent && !agent.editable) return true;
    made ??= loadSwitches(db);
    return made.some(
      (each) => each.subject === agentId && each.change.createdAt >= (savedAt ?? 0) && !isUndone(db, each),
    );
  };
}
