import { hostWithId } from "@/lib/hosts/hosts";
import type { Agent } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { isStocktakeError } from "@/lib/model/base/errors";
import type { ReviewLimits } from "@/lib/model/reviews/review-rules";
import { VERDICTS, type VerdictKind } from "@/lib/model/reviews/verdict";
import type { Disk } from "@/lib/model/scanning/disk";
import { assertMovable } from "@/lib/proposals/moved-text";
import type { Workspace } from "../context";
import { displayText } from "../display";

/** The host's verdicts, without those that Decide could only refuse for this agent. */
export function findPossibleVerdicts(
  workspace: Workspace,
  agent: Agent,
  whyNoTarget: string | null = null,
): Pick<ReviewLimits, "verdicts" | "ruledOut"> {
  const { editor, verdicts } = hostWithId(agent.host);
  const context = workspace.scanner.context();
  const cannotGo = findRefusal(() => editor.removals(agent, new Set(), context));
  const cannotMove = findRefusal(() => assertMovable({ context }, agent));
  const cannotChange =
    agent.editable || editor.fork
      ? explainUnsafeEdit(context.disk, agent)
      : "It cannot be edited here. Change it at its source.";

  function explain(kind: VerdictKind): string | null {
    const { effect } = VERDICTS[kind];
    if (effect !== "remove") return effect === "edit" ? cannotChange : null;
    if (kind === "demote") return cannotGo ?? cannotMove ?? findRefusal(() => editor.toSkill?.(agent, context));
    return cannotGo ?? (kind === "merge" ? (cannotMove ?? whyNoTarget) : null);
  }
  const ruledOut = verdicts.flatMap((kind) => {
    const why = explain(kind);
    return why === null ? [] : { kind, why: displayText(workspace, why) };
  });
  return { verdicts: verdicts.filter((kind) => !ruledOut.some((each) => each.kind === kind)), ruledOut };
}

/** Text that was not decoded whole cannot be written back as it was. */
export function explainUnsafeEdit(disk: Disk, agent: Agent): string | null {
  const damaged = unique([agent.path, ...agent.body.map(({ path }) => path)]).find((path) => {
    const file = disk.read(path);
    return file.ok && (file.encoding === "other" || file.text.includes("\0"));
  });
  return damaged ? `${damaged} is not UTF-8, so an edit would damage it. Save it as UTF-8 first.` : null;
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
