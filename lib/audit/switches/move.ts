import path from "node:path";
import { ABSENT, type FileState, followLinks, resolveFolders } from "@/lib/apply/file-state";
import { assertNew, planStep, type Step } from "@/lib/apply/plan";
import { refusal } from "@/lib/model/base/errors";

/** The very bytes and mode go along. A link stays a link, to the same file. */
export function planMove(from: string, to: string): Step[] {
  assertNew(to);
  const removal = planStep(from, null);
  const { before } = removal;
  if (before.kind === "absent") throw refusal(`${from} is no longer there. Rescan.`);
  const after: FileState =
    before.kind === "link" && !path.isAbsolute(before.target) ? { kind: "link", target: followLinks(from) } : before;
  return [{ path: to, realPath: resolveFolders(to), before: ABSENT, after }, removal];
}
