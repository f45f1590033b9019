import { isInside } from "@/lib/documents/folders";
import { uniqueBy } from "@/lib/model/base/collections";
import { overlayDisk } from "@/lib/scan/overlay-disk";
import type { Workspace } from "../context";
import { overlayAllBack } from "./back";
import { findOffProject } from "./places";
import type { StoredSwitch } from "./records";
import { findLoading, listSubjects, type Subject } from "./subjects";
import { measureWithout } from "./tokens";
import type { UseRecords } from "./use";

/** What each switch takes out of a session in the project in view, today. Nothing counts twice, so they add up. */
export function measureSavedHere(
  workspace: Workspace,
  inForce: readonly StoredSwitch[],
  records: UseRecords,
): Map<StoredSwitch, number> {
  const { scan, scanner } = workspace;
  const working = inForce.filter((stored) => {
    const project = findOffProject(workspace, stored, records);
    return (
      (project === null || isInside(scan.target.path, project)) && !findLoading(scan, listSubjects(workspace), stored)
    );
  });
  if (working.length === 0) return new Map();

  const overlay = overlayAllBack(workspace, inForce);
  const before = scanner.scan(overlay);
  const context = { ...scanner.context(), disk: overlayDisk(scanner.context().disk, overlay) };
  const subjects = listSubjects({ scan: before, scanner: { ...scanner, context: () => context } });
  const saved = new Map<StoredSwitch, number>();
  const gone: Subject[] = [];
  // Of several for one plugin or agent, the newest has the last word.
  for (const stored of uniqueBy(working.toReversed(), (each) => findLoading(before, subjects, each)?.id)) {
    const subject = findLoading(before, subjects, stored);
    if (!subject) continue;
    const ofHost = gone.filter(({ host }) => host === stored.host);
    const measure = (all: Subject[]): number => measureWithout(before, stored.host, all, records.isSkillUsed).tokens;
    saved.set(stored, Math.max(measure([...ofHost, subject]) - measure(ofHost), 0));
    gone.push(subject);
  }
  return saved;
}
