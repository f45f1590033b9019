import { isInside } from "@/lib/documents/folders";
import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, isListed, labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { describeProblem } from "@/lib/model/base/errors";
import type { Overlay } from "@/lib/model/changes/edit";
import type { Hazard } from "@/lib/model/changes/hazard";
import type { Scan } from "@/lib/model/scanning/scan";
import { agentsById, type Workspace } from "../context";
import { displayText } from "../display";
import { findWholeScanner, scanOtherProjects } from "../other-projects";
import { listBrokenLaunches } from "./dangling";
import { findNewFindings } from "./outcome";
import type { Plan } from "./plan";
import { leavingAgents } from "./queue";

/** The scan as a change would leave it. */
export function foresee({ scanner }: Workspace, plan: Plan): Scan {
  return scanner.scan(toOverlay(plan));
}

function toOverlay({ files }: Plan): Overlay {
  return new Map(files.map(({ step, text }) => [step.path, text]));
}

/** What a yes has to accept separately. The preview and the yes both work it out afresh. */
export function listHazards(workspace: Workspace, plan: Plan, after: Scan): Hazard[] {
  const copies = new Set(plan.proposal.copies.values());
  // Nobody asked for a copy, so it must be no worse than its original.
  const findings = findNewFindings(plan.scan, after, plan.proposal.copies)
    .filter(({ severity, path }) => severity === "blocking" || (severity === "warning" && copies.has(path)))
    .map(
      (finding) =>
        `It adds a ${finding.severity === "blocking" ? "blocking finding" : "warning"}, at ${describeProblem(finding)}`,
    );
  const hazards = [
    ...plan.proposal.hazards,
    ...checkSkill(plan),
    ...findings,
    ...listBrokenLaunches({ ...workspace, scan: plan.scan }, after),
    ...listHiddenSkills({ ...workspace, scan: plan.scan }, plan),
    ...listBystanders(workspace, plan, after),
    ...checkCopies(plan, after),
    ...listHeirsOutOfView(workspace, plan, after),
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

/** A copy stands in for its original only if it is what runs, and under the same rules. */
function checkCopies({ scan, proposal }: Plan, after: Scan): Hazard[] {
  return [...proposal.copies].flatMap(([from, to]) => {
    const original = scan.agents.find(({ path }) => path === from);
    const copy = after.agents.find(({ path }) => path === to);
    if (!original || !copy) return [];
    const rival = after.agents.find(
      (other) => other !== copy && other.host === copy.host && other.name === copy.name && isListed(other),
    );
    const guards = scan.graph
      .referencesTo(original)
      .filter(({ source, kind }) => (source === "settings" || source === "hook") && kind !== "possible");
    return [
      copy.status !== "active" && `The copy would not run. ${copy.statusReason}`,
      rival && `${rival.path} is called ${labelOf(copy)} too, and only one of the two can run. Rename the copy.`,
      ...(copy.name === original.name ? [] : guards).map(
        ({ path, line }) =>
          `${path}:${line} names ${labelOf(original)}, and will not apply to the copy, ${labelOf(copy)}.`,
      ),
    ].filter((hazard) => typeof hazard === "string");
  });
}

/** A named project is scanned alone, but its sessions load the user's agents too. */
function listHeirsOutOfView(workspace: Workspace, plan: Plan, after: Scan): Hazard[] {
  const { agent, scan } = plan;
  if (scan.target.kind !== "project" || !agent || !isListed(agent) || agentsById(after).has(agent.id)) return [];
  return findWholeScanner(workspace)
    .scan(toOverlay(plan))
    .agents.filter(({ host, name, scope }) => host === agent.host && name === agent.name && scope !== "project")
    .filter(isListed)
    .map(
      ({ path }) => `${path} defines ${labelOf(agent)} too. It takes over here, with its own tools and permissions.`,
    );
}
