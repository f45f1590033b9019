import path from "node:path";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { rootsInView } from "../context";
import { readStandings, type StandingSources } from "../standing/standings";
import { isCopyOf, type StoredReview, savedReviews } from "./stored";

/**
 * From each root that has moved to where it is now. A ledger travels with its project, so one that holds a verdict
 * given here, whose file and ledger are both gone, has come from that verdict's root.
 */
export function findMovedRoots(sources: StandingSources, unreviewed: readonly Agent[]): Map<string, string> {
  const { disk } = sources.scanner.context();
  const inView = rootsInView(sources.scan);
  const byName = groupBy(unreviewed, labelOf);
  const isGone = (review: StoredReview): boolean => !disk.kindOf(review.path) && !disk.kindOf(review.ledgerPath);
  const lost = savedReviews(sources.db, "all").filter(
    (review) => !inView.includes(review.root) && byName.has(review.name) && isGone(review),
  );
  const moved = new Map<string, string>();
  if (lost.length === 0) return moved;

  const standings = readStandings(sources);
  for (const review of lost) {
    const heir = byName.get(review.name)?.find((agent) => isCopyOf(standings.get(agent.id)?.entry, agent, review));
    if (heir) moved.set(review.root, heir.root);
  }
  return moved;
}

export function rebase(file: string, formerRoot: string, root: string): string {
  return path.join(root, path.relative(formerRoot, file));
}

export function moveCitations(review: StoredReview, to: Agent): StoredReview["citations"] {
  const move = (file: string): string => (file === review.path ? to.path : rebase(file, review.root, to.root));
  const moved = review.citations?.map(({ anchors, ...citation }) => ({
    ...citation,
    anchors: anchors.map((anchor) => ({ ...anchor, path: move(anchor.path) })),
  }));
  return moved ?? null;
}
