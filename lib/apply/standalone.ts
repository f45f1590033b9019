import type { Db } from "@/db/client";
import { refusal } from "@/lib/model/base/errors";
import type { Overlay } from "@/lib/model/changes/edit";
import { applyRecorded, beforeWriting, recordChange } from "./journal";
import { assertNew, assertPossible, planSteps } from "./plan";

interface Standalone {
  title: string;
  overlay: Overlay;
  now: number;
  /** Refuses to touch a file that is already there. */
  mustBeNew?: boolean;
}

/** Writes a change that belongs to no decision, through the journal so that it can be undone. Returns its id. */
export function applyStandalone(db: Db, { title, overlay, now, mustBeNew }: Standalone): number {
  const id = beforeWriting(db, (tx) => {
    if (mustBeNew) for (const path of overlay.keys()) assertNew(path);
    const steps = planSteps(overlay);
    if (steps.length === 0) throw refusal("The files already read like this. Nothing to write.");
    assertPossible(steps);
    return recordChange(tx, { title, steps, now });
  });
  applyRecorded(db, id);
  return id;
}
