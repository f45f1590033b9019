import { findUndo } from "@/lib/apply/store";
import { HOSTS } from "@/lib/hosts/hosts";
import type { HostId } from "@/lib/model/agents/agent";
import type { WordsPoint } from "@/lib/model/agents/residency";
import type { Mark, WordsTrend } from "@/lib/model/views/trends";
import { auditsInView } from "../audits";
import { rootsInView, type Workspace } from "../context";
import { shownPath } from "../display";
import { residencySeries } from "../residency/series";
import { combineSeries } from "../residency/session-series";
import { loadSwitches } from "../switches/records";

/** One for each host that has or had agents, the heaviest first, as on the Overview. */
export function listWordsTrends(workspace: Workspace): WordsTrend[] {
  const series = residencySeries(workspace);
  return HOSTS.filter(({ id }) => workspace.options.hosts?.includes(id) ?? true)
    .flatMap(({ id: host, label, wording }) => {
      const points = combineSeries(workspace, host);
      const today = points.at(-1);
      if (!today) return [];
      return {
        host,
        hostLabel: label,
        title: wording.group
          ? `Description words, all ${wording.group}s together`
          : `Description words in ${wording.paidIn}`,
        words: today.words,
        points,
        marks: listMarks(workspace, host, rootsInView(workspace.scan), points),
        folders: series
          .filter((each) => each.host === host)
          .map(({ root, points: own }) => ({
            label: shownPath(workspace, root),
            points: own,
            marks: listMarks(workspace, host, [root], own),
          })),
      };
    })
    .sort((a, b) => b.words - a.words);
}

function listMarks(
  workspace: Workspace,
  host: HostId,
  roots: readonly string[],
  [first]: readonly WordsPoint[],
): Mark[] {
  const audits = auditsInView(workspace)
    .filter((audit) => audit.roots.some((root) => roots.includes(root)))
    .flatMap(({ closedAt }): Mark[] =>
      closedAt === null ? [] : [{ at: closedAt, kind: "audit", title: "Audit closed" }],
    );
  const switches = loadSwitches(workspace.db)
    .filter((each) => each.host === host && roots.includes(each.root))
    .flatMap(({ change }) => [change, findUndo(workspace.db, change.id) ?? []].flat())
    .filter(({ status }) => status === "applied")
    .map(({ createdAt, title }): Mark => ({ at: createdAt, kind: "switch", title }));
  return [...audits, ...switches].filter(({ at }) => first && at >= first.at).sort((a, b) => a.at - b.at);
}
