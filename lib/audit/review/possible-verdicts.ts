import { hostWithId } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import { isStocktakeError } from "@/lib/model/base/errors";
import type { ReviewLimits } from "@/lib/model/reviews/review-rules";
import { VERDICTS, type VerdictKind } from "@/lib/model/reviews/verdict";
import { assertMovable } from "@/lib/proposals/moved-text";
import type { Workspace } from "../context";
import { displayText } from "../display";

/** The host's verdicts, without those that Decide could only refuse for this agent. */
export function findPossibleVerdicts(workspace: Workspace, agent: Agent): Pick<ReviewLimits, "verdicts" | "ruledOut"> {
  const { editor, verdicts } = hostWithId(agent.host);
  const context = workspace.scanner.context();
  const cannotGo = findRefusal(() => editor.removals(agent, new Set(), context));
  const cannotMove = findRefusal(() => assertMovable({ context }, agent));
  const cannotChange = agent.editable || editor.fork ? null : "It cannot be edited here. Change it at its source.";

  function explain(kind: VerdictKind): string | null {
    const { effect } = VERDICTS[kind];
    if (effect !== "remove") return effect === "edit" ? cannotChange : null;
    if (kind === "demote") return cannotGo ?? cannotMove ?? findRefusal(() => editor.toSkill?.(agent, context));
    return cannotGo ?? (kind === "merge" ? cannotMove : null);
  }
  const ruledOut = verdicts.flatMap((kind) => {
    const why = explain(kind);
    return why === null ? [] : { kind, why: displayText(workspace, why) };
  });
  return { verdicts: verdicts.filter((kind) => !ruledOut.some((each) => each.kind === kind)), ruledOut };
}

function findRefusal(attempt: () => unknown): string | null {
  try {
    attempt();
    return null;
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
    // A file that has moved on since the scan says nothing about the verdict.
    return error.code === "refused" ? error.message : null;
  }
}
