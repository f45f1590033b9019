import { rescan } from "@/lib/audit/rescan";
import { answerSwitch } from "@/lib/audit/switches/answer";
import { previewSwitch } from "@/lib/audit/switches/preview";
import { listSubjects } from "@/lib/audit/switches/subjects";
import { savingsView } from "@/lib/audit/views/savings";

/** Returns the number of tokens that its preview named. */
function send(workspace, id) {
  const { digest, hazards, effect } = previewSwitch(workspace, { id, projects: null });
  answerSwitch(workspace, { id, projects: null, digest, reason: "", confirmed: hazards });
  return Number(/about (\d+) tokens/.exec(effect)?.[1]);
}

export function throwSwitch(workspace, kind, name) {
  rescan(workspace);
  return send(workspace, `${kind}-${listSubjects(workspace).find((subject) => subject.name === name).id}`);
}

export function turnBackOn(workspace, name) {
  rescan(workspace);
  return send(workspace, savingsView(workspace).off.find((each) => each.name === name).id);
}
