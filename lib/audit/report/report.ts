import { hostWithId } from "@/lib/hosts/hosts";
import { qualifyName } from "@/lib/model/agents/agent";
import { compareText } from "@/lib/model/base/text";
import type { Summary } from "@/lib/model/ledger/summary";
import type { Movement, Report, ReportedVerdict } from "@/lib/model/report/report";
import { parseVerdict, VERDICT_KINDS } from "@/lib/model/reviews/verdict";
import { findOpenAudit } from "../audits";
import type { Workspace } from "../context";
import { shownPath } from "../display";
import { summarize } from "../summary";
import { listSwitchesMade } from "../switches/back";
import { reportUsage } from "../usage/report";
import { measureMovement } from "./movement";
import { isRemoval, listJudged } from "./removals";
import { gatherSettings } from "./settings";

export function buildReport(workspace: Workspace, summary: Summary = summarize(workspace)): Report {
  const switches = listSwitchesMade(workspace);
  const movement = measureMovement(workspace, switches);
  const gone = listGone(workspace, movement);
  const hasOneHost =
    new Set([...summary.hosts.map(({ label }) => label), ...gone.flatMap(({ hostLabel }) => hostLabel ?? [])]).size < 2;
  const present = summary.rows.flatMap((row) =>
    row.verdict === null
      ? []
      : {
          ...row,
          name: qualifyName(row.name, row.group),
          verdict: row.verdict,
          reason: row.reason ?? "",
          isGone: false,
        },
  );
  const rank = ({ verdict }: ReportedVerdict): number => VERDICT_KINDS.indexOf(parseVerdict(verdict)?.kind ?? "keep");
  return {
    place: shownPath(workspace, workspace.scan.target.path),
    at: workspace.now(),
    isOpen: findOpenAudit(workspace) !== null,
    unread: summary.unread,
    movement,
    verdicts: [...present, ...gone]
      .map((row) => (hasOneHost ? { ...row, hostLabel: null } : row))
      .sort((a, b) => rank(b) - rank(a) || compareText(a.name, b.name)),
    switches: switches.toReversed(),
    unreviewed: summary.rows.filter(({ verdict, needsReview }) => verdict === null && needsReview !== null).length,
    settings: gatherSettings(workspace, switches),
  };
}

/** Any other entry without an agent may be about one that this scan cannot see, and is left out. */
function listGone(workspace: Workspace, { left }: Movement): ReportedVerdict[] {
  const { tallyRemoved } = reportUsage(workspace);
  const hasLeft = new Set(left.map(({ name }) => name));
  return listJudged(workspace)
    .filter((judged) => judged.isGone && (isRemoval(judged) || hasLeft.has(judged.name)))
    .flatMap(({ name, host, entry }) =>
      entry.verdict
        ? {
            name,
            hostLabel: host && hostWithId(host).label,
            verdict: entry.verdict,
            reason: entry.reason ?? "",
            action: entry.action ?? null,
            needsReview: null,
            isDissolveCandidate: entry.dissolve_candidate ?? false,
            descWords: entry.desc_words ?? null,
            usage90d: tallyRemoved(host, name).windows[90],
            isGone: true,
          }
        : [],
    );
}
