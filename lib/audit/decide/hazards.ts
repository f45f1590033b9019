import { isInside } from "@/lib/documents/folders";
import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { describeProblem } from "@/lib/model/base/errors";
import type { Overlay } from "@/lib/model/changes/edit";
import type { Hazard } from "@/lib/model/changes/hazard";
import type { Scan } from "@/lib/model/scanning/scan";
import { agentsById, type Workspace } from "../context";
import { displayText } from "../display";
import { scanOtherProjects } from "../other-projects";
import { listBrokenLaunches } from "./dangling";
import { findNewFindings } from "./outcome";
import type { Plan } from "./plan";
import { leavingAgents } from "./queue";

/** The scan as a change would leave it. */
export function foresee({ scanner }: Workspace, { files }: Plan): Scan {
  const overlay: Overlay = new Map(files.map(({ step, text }) => [step.path, text]));
  return scanner.scan(overlay);
}

/** What a yes has to accept separately. The preview and the yes both work it out afresh. */
export function listHazards(workspace: Workspace, plan: Plan, after: Scan): Hazard[] {
  const blocking = findNewFindings(plan.scan, after, plan.proposal.copies)
    .filter(({ severity }) => severity === "blocking")
    .map((finding) => `It adds a blocking finding, at ${describeProblem(finding)}`);
  const hazards = [
    ...plan.proposal.hazards,
    ...checkSkill(plan),
    ...blocking,
    ...listBrokenLaunches({ ...workspace, scan: plan.scan }, after),
    ...listHiddenSkills({ ...workspace, scan: plan.scan }, plan),
    ...listBystanders(workspace, plan, after),
  ];
  return unique(hazards.map((hazard) => displayText(workspace, hazard)));
}

/** Of the text that would be written, so that rewording a line lifts its hazard. */
function checkSkill({ agent, proposal, files }: Plan): Hazard[] {
  const text = files.find(({ step }) => step.path === proposal.skill?.path)?.text;
  return (agent && text && hostWithId(agent.host).editor.skillRules?.listHazards(text)) || [];
}

/** A skill of the user's loads in every project. */
function listHiddenSkills(workspace: Workspace, { proposal: { skill } }: Plan): Hazard[] {
  if (!skill || !isInside(skill.path, workspace.scan.target.userRoot)) return [];
  return scanOtherProjects(workspace)
    .flatMap(({ companions }) => companions)
    .filter(({ kind, name }) => (kind === "skill" || kind === "command") && name === skill.name)
    .map(({ path }) => `Another project has its own /${skill.name}, in ${path}, and the two would clash there.`);
}

/** One that is shadowed here loads wherever its rival is not. */
function stopsLoading(old: Agent, fresh: Agent | undefined): boolean {
  if (old.status === "active") return fresh?.status !== "active";
  return old.status === "shadowed" && (fresh === undefined || fresh.status === "not-loaded");
}

/** Agents that would stop loading, though no verdict says so. */
function listBystanders(workspace: Workspace, { scan, agent, proposal }: Plan, after: Scan): Hazard[] {
  const leaving = leavingAgents(workspace.db);
  const isMeantToGo = (other: Agent): boolean =>
    proposal.copies.has(other.path) ||
    (other === agent ? leaving.has(other.id) : leaving.has(other.id) && !other.editable);
  return scan.agents
    .filter((other) => !isMeantToGo(other) && stopsLoading(other, agentsById(after).get(other.id)))
    .map((other) => `${labelOf(other)}, in ${other.path}, stops loading.`);
}
