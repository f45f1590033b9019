import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, labelOf, listingKey } from "@/lib/model/agents/agent";
import type { Defect } from "@/lib/model/reviews/reason";
import type { ReviewLimits } from "@/lib/model/reviews/review-rules";
import { removes } from "@/lib/model/reviews/verdict";
import type { Scan } from "@/lib/model/scanning/scan";
import { listToolsToCarry } from "@/lib/proposals/carry-over";
import { mergeTargetIn } from "@/lib/proposals/merge";
import { agentsById, rootsInView, type Workspace } from "../context";
import { displayText } from "../display";
import { explainUnsafeEdit, findPossibleVerdicts } from "./possible-verdicts";
import { type StoredReview, savedReviews } from "./stored";

/** Until the next scan, so that a review does not read the file of every other agent. */
const safeToEdit = new WeakMap<Agent, boolean>();

export function findReviewLimits(workspace: Workspace, agent: Agent): ReviewLimits {
  const undecided = savedReviews(workspace.db, "undecided").filter(stillExists(workspace));
  const leaving = new Set(undecided.filter(({ content }) => removes(content.verdict)).map(({ agentId }) => agentId));
  const canReceive = (other: Agent): boolean =>
    other !== agent &&
    listingKey(other) === listingKey(agent) &&
    other.status === "active" &&
    other.editable &&
    !leaving.has(other.id);
  const { disk } = workspace.scanner.context();
  const peers = workspace.scan.agents.filter(canReceive);
  const targets = peers.filter((peer) => {
    if (!safeToEdit.has(peer)) safeToEdit.set(peer, explainUnsafeEdit(disk, peer) === null);
    return safeToEdit.get(peer);
  });
  const whyNoTarget = targets.length === 0 && peers[0] ? explainUnsafeEdit(disk, peers[0]) : null;
  const { routingTools = [] } = hostWithId(agent.host);

  return {
    ...findPossibleVerdicts(workspace, agent, whyNoTarget),
    mergeTargets: targets.map((target) => ({
      id: target.id,
      name: labelOf(target),
      descWords: target.descWords,
      lacksTools: toolsLacking(target, agent).filter((tool) => !routingTools.includes(tool)),
      gainsTools: listToolsToCarry(agent, target),
    })),
    mergingIn: undecided.filter((review) => mergesInto(workspace.scan, review, agent)).map(({ name }) => name),
    defects: listDefects(workspace, agent).map(({ message }) => message),
  };
}

/** The findings that a reason has to own up to, whatever the seven answers were. The blocking ones come first. */
export function listDefects(workspace: Workspace, { findings }: Agent): Defect[] {
  return findings
    .filter(({ severity, topic }) => severity === "blocking" || (severity === "warning" && topic === "integrity"))
    .map(({ message, line, severity }) => ({
      message: displayText(workspace, message),
      line,
      isBlocking: severity === "blocking",
    }))
    .sort((a, b) => Number(b.isBlocking) - Number(a.isBlocking));
}

/** An agent of another project is not in this scan, and may still be waiting to merge into one that is. */
function stillExists(workspace: Workspace): (review: StoredReview) => boolean {
  const present = agentsById(workspace.scan);
  const roots = rootsInView(workspace.scan);
  const { disk } = workspace.scanner.context();
  return ({ agentId, root, path }) => present.has(agentId) || (!roots.includes(root) && disk.kindOf(path) !== null);
}

function mergesInto(scan: Scan, { agentId, content: { verdict } }: StoredReview, target: Agent): boolean {
  if (verdict?.kind !== "merge") return false;
  if (verdict.targetId === target.id) return true;
  const source = verdict.targetName === target.name ? agentsById(scan).get(agentId) : undefined;
  return source !== undefined && mergeTargetIn(scan, source, verdict) === target;
}

function toolsLacking({ grant: held }: Agent, { grant: needed }: Agent): string[] {
  if (held.kind === "only")
    return needed.kind === "only" ? needed.tools.filter((tool) => !held.tools.includes(tool)) : ["unrestricted tools"];
  return held.except.filter((tool) =>
    needed.kind === "only" ? needed.tools.includes(tool) : !needed.except.includes(tool),
  );
}
