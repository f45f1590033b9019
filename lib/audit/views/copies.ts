import { findGeneratedMark } from "@/lib/analysis/generated";
import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, bodyTextOf } from "@/lib/model/agents/agent";
import { ASPECTS } from "@/lib/model/agents/copies";
import type { CopiesView, ShownCopy } from "@/lib/model/views/copies";
import { canWrite, findPrompt, hasSameWords, isAlike } from "@/lib/scan/copies/compare";
import { listSiblings } from "@/lib/scan/copies/find";
import type { Workspace } from "../context";
import { displayText, shownPath } from "../display";

export function showCopies(workspace: Workspace, agent: Agent): CopiesView | null {
  const siblings = listSiblings(workspace.scan, agent);
  const show = (copy: Agent): ShownCopy => ({
    id: copy.id,
    hostLabel: hostWithId(copy.host).label,
    path: shownPath(workspace, copy.path),
    statusReason: copy.statusReason && displayText(workspace, copy.statusReason),
    description: copy.description,
    body: bodyTextOf(copy),
    bodyLines: copy.bodyLines,
    sharedPrompt: findPrompt(copy),
    canWrite: canWrite(copy),
    grant: copy.grant,
    isGenerated: findGeneratedMark(copy.excerpt.text) !== null,
    differs: ASPECTS.filter((aspect) => !isAlike(aspect, agent, copy)),
    isWordedApart: isAlike("body", agent, copy) && !hasSameWords(agent, copy),
  });
  return siblings.length > 0 ? { own: show(agent), others: siblings.map(show) } : null;
}
