import { type Agent, labelOf } from "@/lib/model/agent";
import type { ReviewLimits } from "@/lib/model/review-rules";
import { VERDICTS } from "@/lib/model/verdict";
import { dialectOf } from "@/lib/scan/hosts";
import { agentsById, type Workspace } from "../context";
import { savedReviews } from "./stored";

export function limitsOf(workspace: Workspace, agent: Agent): ReviewLimits {
  const present = agentsById(workspace.scan);
  const undecided = savedReviews(workspace, "undecided").filter(({ agentId }) => present.has(agentId));
  const leaving = new Set(
    undecided
      .filter(({ content }) => content.verdict && VERDICTS[content.verdict.kind].effect === "remove")
      .map(({ agentId }) => agentId),
  );
  const canReceive = (other: Agent): boolean =>
    other !== agent &&
    other.dialect === agent.dialect &&
    // A block of Agent Script can hand its work only to a block of the same file.
    (agent.dialect !== "agent-script" || other.path === agent.path) &&
    other.status === "active" &&
    other.editable &&
    !leaving.has(other.id);

  return {
    verdicts: dialectOf(agent.dialect).verdicts,
    mergeTargets: workspace.scan.agents.filter(canReceive).map((target) => ({
      id: target.id,
      name: labelOf(target),
      descWords: target.descWords,
      lacksTools: toolsLacking(target, agent),
    })),
    mergingIn: undecided
      .filter(({ content: { verdict } }) => verdict?.kind === "merge" && verdict.targetId === agent.id)
      .map(({ name }) => name),
  };
}

function toolsLacking({ grant: held }: Agent, { grant: needed }: Agent): string[] {
  if (held.kind === "only")
    return needed.kind === "only" ? needed.tools.filter((tool) => !held.tools.includes(tool)) : ["unrestricted tools"];
  return held.except.filter((tool) =>
    needed.kind === "only" ? needed.tools.includes(tool) : !needed.except.includes(tool),
  );
}
