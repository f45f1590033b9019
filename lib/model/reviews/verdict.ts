import { z } from "zod";
import { readCover } from "./cover";

/** In the order of their keys, 1 to 7. */
export const VERDICT_KINDS = ["keep", "improve", "update", "merge", "demote", "dissolve", "retire"] as const;
export type VerdictKind = (typeof VERDICT_KINDS)[number];

interface VerdictInfo {
  label: string;
  when: string;
  effect: "keep" | "edit" | "remove";
}

export const VERDICTS: Record<VerdictKind, VerdictInfo> = {
  keep: { label: "Keep", when: "The description and the body both earn their cost", effect: "keep" },
  improve: { label: "Improve", when: "Worth having, but its text needs work", effect: "edit" },
  update: { label: "Update", when: "It names a tool, model or technology that has moved on", effect: "edit" },
  merge: { label: "Merge", when: "Another agent has much the same job", effect: "remove" },
  demote: { label: "Demote to skill", when: "Useful text that needs no context of its own", effect: "remove" },
  dissolve: { label: "Dissolve", when: "The host now does this job itself", effect: "remove" },
  retire: { label: "Retire", when: "Poor, stale, beyond repair, or just in the way", effect: "remove" },
};

const line = z.string().max(2_000);

/** A draft may have empty details; `findMissingParts` says what it still needs. */
export const verdictSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("keep") }),
  z.object({ kind: z.literal("improve") }),
  z.object({ kind: z.literal("update"), evidence: line }),
  z.object({ kind: z.literal("merge"), targetId: line, targetName: line, carryOver: line }),
  z.object({ kind: z.literal("demote") }),
  z.object({ kind: z.literal("dissolve"), absorber: line }),
  z.object({ kind: z.literal("retire"), coveredBy: line }),
]);
export type Verdict = z.infer<typeof verdictSchema>;

export const ACTIONS = ["pending", "applied", "declined", "skipped"] as const;
export type Action = (typeof ACTIONS)[number];

export function removes(verdict: Verdict | null | undefined): boolean {
  return !!verdict && VERDICTS[verdict.kind].effect === "remove";
}

/** Who takes over the job, where a Merge or a Retire names anyone. */
export function findHeir(verdict: Verdict): string | null {
  if (verdict.kind === "merge") return verdict.targetName;
  const cover = verdict.kind === "retire" ? readCover(verdict.coveredBy) : null;
  return cover?.kind === "named" ? cover.name : null;
}

const MERGE_PREFIX = "Merge into ";

/** The verdict as the ledger spells it. */
export function verdictText(verdict: Verdict): string {
  return verdict.kind === "merge" ? MERGE_PREFIX + verdict.targetName : VERDICTS[verdict.kind].label;
}

/** Null for a verdict that another writer of the ledger made up. */
export function parseVerdict(written: string = ""): Verdict | null {
  const text = written.trim();
  const kind = VERDICT_KINDS.find((each) => text.toLowerCase().startsWith(each));
  if (kind !== "merge") return kind ? blankVerdict(kind) : null;
  const targetName = text.slice(MERGE_PREFIX.length).replace(/^[[`]|[\]`]$/g, "");
  return { kind, targetId: "", targetName, carryOver: "" };
}

export function blankVerdict(kind: VerdictKind): Verdict {
  switch (kind) {
    case "update":
      return { kind, evidence: "" };
    case "merge":
      return { kind, targetId: "", targetName: "", carryOver: "" };
    case "dissolve":
      return { kind, absorber: "" };
    case "retire":
      return { kind, coveredBy: "" };
    default:
      return { kind };
  }
}
