import type { Db } from "@/db/client";
import { switches } from "@/db/schema/switches";
import { applyRecorded, beforeWriting, recordChange } from "@/lib/apply/journal";
import { StocktakeError } from "@/lib/model/base/errors";
import { assertConfirmed } from "@/lib/model/changes/hazard";
import type { SwitchAnswer } from "@/lib/model/changes/switch";
import type { Workspace } from "../context";
import { rescan, settle } from "../rescan";
import { foreseeSwitch } from "./consequences";
import { markUse, planSwitch } from "./plan";
import { describeUse } from "./use";
import { writeSwitchTitle } from "./wording";

/** Writes the switch if its digest is that of the files and the use as they are now. Returns the change's id. */
export function answerSwitch(workspace: Workspace, answer: SwitchAnswer): number {
  // A launch that was written since the preview has to be accepted too.
  rescan(workspace);
  const id = beforeWriting(workspace.db, (tx) => record(workspace, tx, answer));
  settle(workspace, id, () => void applyRecorded(workspace.db, id));
  return id;
}

function record(workspace: Workspace, tx: Db, answer: SwitchAnswer): number {
  const plan = planSwitch(workspace, answer);
  if (plan.kind !== "back" && !answer.digest.endsWith(markUse(plan.use))) {
    const message = "New use is on record since this page was shown, so nothing was written. Look at its use again.";
    throw new StocktakeError("stale", message);
  }
  if (plan.digest !== answer.digest) {
    const message = "A file has changed since this diff was shown, so nothing was written. Look at the diff again.";
    throw new StocktakeError("stale", message);
  }
  if (plan.refusal) throw plan.refusal;
  const change = { title: writeSwitchTitle(workspace, plan), steps: plan.steps, now: workspace.now() };
  if (plan.kind === "back") return recordChange(tx, { ...change, undoes: plan.stored.change });

  const { kind, subject, projects, settings = [], use } = plan;
  const { hazards, saving } = foreseeSwitch(workspace, plan);
  assertConfirmed(hazards, answer.confirmed);
  const changeId = recordChange(tx, change);
  tx.insert(switches)
    .values({
      changeId,
      kind,
      host: subject.host,
      subject: subject.agent ? subject.agent.id : subject.plugin.key,
      name: subject.name,
      root: subject.agent?.root ?? workspace.scan.target.userRoot,
      projects,
      settings,
      reason: answer.reason.trim(),
      tokens: Math.max(saving.tokens, 0),
      agentTokens: saving.agentTokens,
      use: describeUse(workspace, use),
    })
    .run();
  return changeId;
}
