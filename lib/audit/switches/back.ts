import { entryAt } from "@/lib/apply/file-state";
import { undoSteps } from "@/lib/apply/journal";
import { planSteps, type Step } from "@/lib/apply/plan";
import { storedSteps } from "@/lib/apply/store";
import { qualifyName } from "@/lib/model/agents/agent";
import { uniqueBy } from "@/lib/model/base/collections";
import { isStocktakeError } from "@/lib/model/base/errors";
import { buildOverlay, type Overlay } from "@/lib/model/changes/edit";
import type { SwitchRecord } from "@/lib/model/changes/switch";
import type { ScanContext } from "@/lib/model/scanning/scan-context";
import { overlayDisk } from "@/lib/scan/overlay-disk";
import { rootsInView, type Workspace } from "../context";
import { shownPath } from "../display";
import { nameHostsIn } from "../host-names";
import { planMove } from "./move";
import { overlaySteps } from "./overlay";
import { isUndone, loadSwitches, type StoredSwitch } from "./records";
import { findReading, findSwitches, listSubjects } from "./subjects";

/** The switches that still hold in the folders in view, newest first. */
export function listInForce(workspace: Workspace): StoredSwitch[] {
  const standing = loadInView(workspace).filter((each) => !isUndone(workspace.db, each) && holds(workspace, each));
  // One that was turned back by hand and thrown again holds once.
  const describeTarget = ({ host, subject, kind, settings }: StoredSwitch): string =>
    JSON.stringify([host, subject, kind === "agent-move", settings.find(({ now }) => !now)?.path]);
  const newest = new Set(uniqueBy(standing.toReversed(), describeTarget));
  return standing.filter((each) => newest.has(each));
}

/** Every switch that was made on what is in view, newest first, with its reason and its tokens. */
export function listSwitchesMade(workspace: Workspace): SwitchRecord[] {
  const inForce = new Set(listInForce(workspace).map(({ changeId }) => changeId));
  const made = loadInView(workspace);
  const nameHost = nameHostsIn(
    workspace.scan,
    made.map(({ host }) => host),
  );
  return made.map(({ change, subject: _, root: __, settings: ___, projects, ...stored }) => ({
    ...stored,
    title: addHostLabel(change.title, nameHost(stored.host)),
    at: change.createdAt,
    projects: projects.map((project) => shownPath(workspace, project)),
    isInForce: inForce.has(change.id),
  }));
}

/** A stored title has it already if several hosts were in view then. */
function addHostLabel(title: string, hostLabel: string | null): string {
  return title.endsWith(` (${hostLabel})`) ? title : qualifyName(title, hostLabel);
}

/** The journal's own undo restores the most, so it goes first. Where later edits bar it, the host finds today's way. */
export function planWayBack(workspace: Workspace, stored: StoredSwitch): Step[] {
  try {
    const steps = undoSteps(workspace.db, stored.change);
    if (steps.length > 0 && !leavesOff(workspace, stored, steps)) return steps;
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
  }
  return planFromToday(workspace, stored);
}

/** The files as they would be with all of these taken back, newest first, but for any that something bars. */
export function overlayAllBack(workspace: Workspace, inForce: readonly StoredSwitch[]): Overlay {
  const context = workspace.scanner.context();
  const overlay = new Map<string, string | null>();
  for (const stored of inForce) {
    const disk = overlayDisk(context.disk, overlay);
    try {
      const back =
        stored.kind === "agent-move"
          ? overlaySteps(planFromToday(workspace, stored), disk)
          : overlayTurnOn(workspace, stored, { ...context, disk });
      for (const [file, text] of back) overlay.set(file, text);
    } catch (error) {
      if (!isStocktakeError(error)) throw error;
    }
  }
  return overlay;
}

/** A second rule for the same agent may have been written since. */
function leavesOff({ scan, scanner }: Workspace, { kind, host, subject }: StoredSwitch, steps: Step[]): boolean {
  const agent = kind === "agent-off" ? findReading(scan, host, subject) : undefined;
  const context = scanner.context();
  const disk = overlayDisk(context.disk, overlaySteps(steps, context.disk));
  return agent !== undefined && (findSwitches(host)?.turnOn(agent, { ...context, disk }).length ?? 0) > 0;
}

function loadInView({ db, scan }: Workspace): StoredSwitch[] {
  const roots = rootsInView(scan);
  return loadSwitches(db).filter(({ root }) => roots.includes(root));
}

function holds(workspace: Workspace, stored: StoredSwitch): boolean {
  try {
    return planFromToday(workspace, stored).length > 0;
  } catch (error) {
    // Something is in the way, and its preview will say what.
    if (isStocktakeError(error)) return true;
    throw error;
  }
}

/** None if it has been turned back by hand, or its plugin or agent is gone. */
function planFromToday(workspace: Workspace, stored: StoredSwitch): Step[] {
  if (stored.kind === "agent-move") {
    const [there, home] = storedSteps(workspace.db, stored.changeId);
    return there && home && entryAt(there.path) ? planMove(there.path, home.path) : [];
  }
  return planSteps(overlayTurnOn(workspace, stored, workspace.scanner.context()));
}

function overlayTurnOn(workspace: Workspace, { host, subject, settings }: StoredSwitch, context: ScanContext): Overlay {
  const switches = findSwitches(host);
  const agent = findReading(workspace.scan, host, subject);
  const isInstalled = listSubjects(workspace).some(({ plugin }) => plugin?.key === subject);
  const edits = agent
    ? switches?.turnOn(agent, context)
    : isInstalled && switches?.plugins?.turnOn(subject, settings, context);
  return buildOverlay(edits || [], context.disk);
}
