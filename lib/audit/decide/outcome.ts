import { type Agent, isListed, labelOf } from "@/lib/model/agents/agent";
import type { Finding } from "@/lib/model/agents/finding";
import { groupBy } from "@/lib/model/base/collections";
import { describeProblem } from "@/lib/model/base/errors";
import { plural } from "@/lib/model/base/text";
import type { BeforeAfter, Outcome } from "@/lib/model/changes/decision";
import type { Scan } from "@/lib/model/scanning/scan";
import { agentsById, type Workspace } from "../context";
import { describeDangling, findDangling } from "./dangling";
import { compareTotals } from "./totals";

interface Subject {
  agent: Agent;
  /** Whether it is meant to leave the listing. */
  isLeaving: boolean;
  /** From the path of a file that cannot be edited to that of the user's copy. */
  copies: ReadonlyMap<string, string>;
}

/** Compares the workspace's scan with another. It leaves their pairs alone, which are too costly to work out while someone types. */
export function compareScans(workspace: Workspace, after: Scan, subject: Subject): Outcome {
  const before = workspace.scan;
  const findSuccessor = (agent: Agent): Agent | undefined => {
    const copy = subject.copies.get(agent.path);
    return copy ? after.agents.find(({ path }) => path === copy) : agentsById(after).get(agent.id);
  };
  const cures: string[] = [];
  const breaks: string[] = [];
  for (const old of before.agents) {
    const fresh = findSuccessor(old);
    const isSubject = old.id === subject.agent.id;
    if (isSubject && subject.isLeaving && fresh?.status !== "active") continue;
    cures.push(...listCures(old, fresh));
    breaks.push(...listBreaks(old, fresh, isSubject));
  }

  const { known, remaining } = alignFindings(before, after, subject.copies);
  // A removed file's findings are not cured.
  const isStillRead = (finding: Finding): boolean => after.reviewedFiles.includes(finding.path);
  // Nor is a note on another file: one that speaks for a whole folder only moves on.
  const own = [subject.agent.path, ...subject.copies.values()];
  const isAside = ({ severity, path }: Finding): boolean => severity === "info" && !own.includes(path);
  cures.push(
    ...beyond(known, remaining)
      .filter((finding) => isStillRead(finding) && !isAside(finding))
      .map((finding) => finding.message),
  );
  const dangling = findDangling(workspace, after);
  const summedUp = new Set(dangling.flatMap(({ references }) => references.map(({ path, line }) => `${path}:${line}`)));
  breaks.push(
    ...beyond(remaining, known)
      .filter(({ topic, path, line }) => topic !== "reference" || !summedUp.has(`${path}:${line}`))
      .filter(({ severity }) => severity !== "info")
      .map(describeProblem),
  );
  breaks.push(...newProblems(before, after), ...describeDangling(dangling, after));

  const fresh = findSuccessor(subject.agent);
  const measured = (measure: (agent: Agent) => number): BeforeAfter => ({
    before: isListed(subject.agent) ? measure(subject.agent) : 0,
    after: fresh && isListed(fresh) ? measure(fresh) : 0,
  });
  return {
    cures,
    breaks,
    descWords: measured((agent) => agent.descWords),
    listingTokens: measured((agent) => agent.listingTokens),
    ...compareTotals(before, after, subject.agent),
  };
}

export function findNewFindings(before: Scan, after: Scan, copies: Subject["copies"]): Finding[] {
  const { known, remaining } = alignFindings(before, after, copies);
  return beyond(remaining, known);
}

/** A copy is the same text under another path. */
function alignFindings(before: Scan, after: Scan, copies: Subject["copies"]): Record<"known" | "remaining", Finding[]> {
  return {
    known: before.findings.map((finding) => ({ ...finding, path: copies.get(finding.path) ?? finding.path })),
    remaining: after.findings.filter((finding) => !copies.has(finding.path)),
  };
}

function listCures(old: Agent, fresh: Agent | undefined): string[] {
  if (!fresh) return [];
  const cures = old.status === "not-loaded" && fresh.status === "active" ? [`${labelOf(fresh)} loads.`] : [];
  const [had, has] = [old.suppression.length, fresh.suppression.length];
  if (has < had) cures.push(`${labelOf(fresh)} goes from ${plural(had, "suppression candidate")} to ${has}.`);
  return cures;
}

function listBreaks(old: Agent, fresh: Agent | undefined, isSubject: boolean): string[] {
  const name = labelOf(old);
  if (old.status === "active" && fresh?.status !== "active")
    return [`${name} no longer loads. ${fresh?.statusReason ?? "Its definition is gone."}`];
  if (!fresh) return [];
  if (isSubject && fresh.status === "not-loaded") return [`${name} still does not load. ${fresh.statusReason}`];
  if (old.status === "shadowed" && fresh.status === "active")
    return [`${fresh.path} is no longer shadowed, and loads as ${name}.`];
  if (old.status === "active" && old.name !== fresh.name)
    return [`${name} is now called ${labelOf(fresh)}, so whatever launches it by the old name fails.`];
  const added = fresh.suppression.length - old.suppression.length;
  return added > 0 ? [`${name} gains ${plural(added, "suppression candidate")}.`] : [];
}

/** The findings that `others` has no match for. By count for each rule, since an edit moves lines and rewords messages. */
function beyond(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  const keyOf = ({ path, rule }: Finding): string => `${path}\0${rule}`;
  const matches = groupBy(others, keyOf);
  return [...groupBy(findings, keyOf)].flatMap(([key, group]) => {
    const messages = matches.get(key)?.map((finding) => finding.message) ?? [];
    const isFamiliar = (finding: Finding): number => Number(messages.includes(finding.message));
    return group.toSorted((a, b) => isFamiliar(b) - isFamiliar(a)).slice(messages.length);
  });
}

function newProblems(before: Scan, after: Scan): string[] {
  const troubled = new Set([...before.problems, ...before.unreadable].map(({ path }) => path));
  return [...after.problems, ...after.unreadable.map((file) => ({ ...file, line: null }))]
    .filter(({ path }) => !troubled.has(path))
    .map(describeProblem);
}
