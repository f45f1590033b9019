import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { describeProblem } from "@/lib/model/base/errors";
import type { Overlay } from "@/lib/model/changes/edit";
import type { Hazard } from "@/lib/model/changes/hazard";
import type { Disk } from "@/lib/model/scanning/disk";
import type { Scan } from "@/lib/model/scanning/scan";
import { overlayDisk } from "@/lib/scan/overlay-disk";
import { agentsById, type Workspace } from "../context";
import { displayText } from "../display";
import { findNewFindings } from "./outcome";
import type { Plan } from "./plan";
import { leavingAgents } from "./queue";

/** The files and the scan as a change would leave them. */
export interface Aftermath {
  scan: Scan;
  disk: Disk;
}

export function foresee({ scanner }: Workspace, { files }: Plan): Aftermath {
  const overlay: Overlay = new Map(files.map(({ step, text }) => [step.path, text]));
  return { scan: scanner.scan(overlay), disk: overlayDisk(scanner.context().disk, overlay) };
}

/** What a yes has to accept separately. The preview and the yes both work it out afresh. */
export function listHazards(workspace: Workspace, plan: Plan, after: Aftermath): Hazard[] {
  const blocking = findNewFindings(plan.scan, after.scan, plan.proposal.copies)
    .filter(({ severity }) => severity === "blocking")
    .map((finding) => `It adds a blocking finding, at ${describeProblem(finding)}`);
  const hazards = [
    ...plan.proposal.hazards,
    ...checkSkill(plan),
    ...blocking,
    ...listBystanders(workspace, plan, after.scan),
  ];
  return unique(hazards.map((hazard) => displayText(workspace, hazard)));
}

/** Of the text that would be written, so that rewording a line lifts its hazard. */
function checkSkill({ agent, proposal, files }: Plan): Hazard[] {
  const text = files.find(({ step }) => step.path === proposal.skill?.path)?.text;
  return (agent && text && hostWithId(agent.host).editor.skillRules?.listHazards(text)) || [];
}

/** Agents that would stop loading, though no verdict says so. */
function listBystanders(workspace: Workspace, { scan, agent, proposal }: Plan, after: Scan): Hazard[] {
  const leaving = leavingAgents(workspace.db);
  const isMeantToGo = (other: Agent): boolean =>
    proposal.copies.has(other.path) ||
    (other === agent ? leaving.has(other.id) : leaving.has(other.id) && !other.editable);
  return scan.agents
    .filter((other) => other.status === "active" && !isMeantToGo(other))
    .filter(({ id }) => agentsById(after).get(id)?.status !== "active")
    .map((other) => `${labelOf(other)}, in ${other.path}, stops loading.`);
}
