import { assertPossible, digestSteps, planSteps, type Step } from "@/lib/apply/plan";
import { hashText } from "@/lib/hosts/identity";
import { isStocktakeError, refusal, StocktakeError } from "@/lib/model/base/errors";
import { buildOverlay, type Overlay } from "@/lib/model/changes/edit";
import type { SwitchKind, SwitchRequest } from "@/lib/model/changes/switch";
import type { Flip, PluginSetting } from "@/lib/model/scanning/host-switches";
import type { Workspace } from "../context";
import { listInForce, planWayBack } from "./back";
import { planMove } from "./move";
import { linkToSwitch, listKinds } from "./offers";
import { overlaySteps } from "./overlay";
import type { StoredSwitch } from "./records";
import { findSwitches, listSubjects, type Subject } from "./subjects";
import { readUse, type Use, type UseRecords } from "./use";

interface Writing extends Omit<Flip, "edits"> {
  steps: Step[];
  settings?: PluginSetting[];
}

interface Planned extends Writing {
  digest: string;
  /** The files as it would leave them. */
  overlay: Overlay;
  refusal: StocktakeError | null;
}

export interface SwitchPlan extends Planned {
  kind: SwitchKind;
  subject: Subject;
  records: UseRecords;
  use: Use;
  /** Where it goes on loading. */
  projects: string[];
}

export interface BackPlan extends Planned {
  kind: "back";
  stored: StoredSwitch;
}

export function identifyWayBack(changeId: number): string {
  return `back-${changeId}`;
}

export function identifyProject(project: string): string {
  return hashText(project).slice(0, 12);
}

/** From the bytes now on disk. The preview and the answer both call it, and their digests must agree. */
export function planSwitch(workspace: Workspace, request: SwitchRequest): SwitchPlan | BackPlan {
  const stored = listInForce(workspace).find(({ changeId }) => identifyWayBack(changeId) === request.id);
  if (stored)
    return {
      kind: "back",
      stored,
      ...attempt(workspace, () => ({ steps: planWayBack(workspace, stored), notes: [] })),
    };

  const records = readUse(workspace);
  const subject = listSubjects(workspace).find(({ id }) => request.id.endsWith(`-${id}`));
  const kind =
    subject && listKinds(workspace, subject, records).find((each) => linkToSwitch(each, subject).id === request.id);
  if (!subject || !kind)
    throw new StocktakeError("not-found", "This switch is no longer on offer. Open Savings to see where things stand.");

  const use = records.measure(subject);
  const projects = chooseProjects(kind, request.projects, records.projects, use);
  const planned = attempt(workspace, () => write(workspace, kind, subject, projects, records.projects));
  return { kind, subject, records, use, projects, ...planned, digest: planned.digest + markUse(use) };
}

/** Ends a digest, since a yes rests on the use that was shown as much as on the diff. */
export function markUse({ count, ofNamesakes }: Use): string {
  return `-${count}-${ofNamesakes}`;
}

/** Unless the reviewer has chosen, those where it was used. An agent used in several has no obvious home. */
function chooseProjects(kind: SwitchKind, chosen: string[] | null, known: string[], { byProject }: Use): string[] {
  if (kind === "plugin-off" || kind === "agent-off") return [];
  const projects = known.filter((each) => (chosen ? chosen.includes(identifyProject(each)) : byProject.has(each)));
  return kind === "agent-move" && projects.length > 1 ? [] : projects;
}

function write(workspace: Workspace, kind: SwitchKind, subject: Subject, onlyIn: string[], known: string[]): Writing {
  const context = workspace.scanner.context();
  const switches = findSwitches(subject.host);
  const [project] = onlyIn;
  if (kind === "plugin-only" && !project) throw refusal("Choose the projects that keep it.");
  if (kind === "agent-move") {
    const to = subject.agent && project && switches?.placeInProject?.(subject.agent, project);
    if (!to || !subject.agent) throw refusal("Choose the project that it moves into.");
    const notes = ["It becomes one of the project's files. If you commit it, everyone who works there gets it."];
    return { steps: planMove(subject.agent.path, to), notes };
  }
  const flip = subject.agent
    ? switches?.turnOff(subject.agent, context, known)
    : switches?.plugins?.turnOff(subject.plugin.key, { onlyIn, known }, context);
  if (!flip) throw refusal(`${subject.name} has no switch.`);
  return { ...flip, steps: planSteps(buildOverlay(flip.edits, context.disk)) };
}

/** A refusal is part of the preview, and not an error. */
function attempt({ scanner }: Workspace, plan: () => Writing): Planned {
  let writing: Writing = { steps: [], notes: [] };
  let refused: StocktakeError | null = null;
  try {
    writing = plan();
    if (writing.steps.length === 0) throw refusal("The files already read like this. Rescan.");
    assertPossible(writing.steps);
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
    refused = error;
  }
  const overlay = overlaySteps(writing.steps, scanner.context().disk);
  return { ...writing, overlay, digest: digestSteps(writing.steps), refusal: refused };
}
