import { type ExplainedMatch, findNearDuplicates } from "@/lib/analysis/near-duplicates";
import { findOverlaps } from "@/lib/analysis/overlap/find";
import type { JobText } from "@/lib/analysis/overlap/job";
import type { Agent } from "@/lib/model/agent";
import { groupBy } from "@/lib/model/collections";
import type { Companion, Pair, Scan } from "@/lib/model/scan";

export const DEFAULT_DUP_THRESHOLD = 0.5;

type Pairs = Pick<Scan, "nearDuplicates" | "overlaps" | "skillOverlaps">;

export function findPairs(agents: readonly Agent[], companions: readonly Companion[], dupThreshold: number): Pairs {
  const compared = agents.filter(({ status }) => status === "active" || status === "shadowed");
  const skills = companions.filter(({ kind }) => kind === "skill" || kind === "command");
  const found = [...groupBy(compared, listingOf).values()].map((rivals) => {
    const ownSkills = skills.filter(({ dialect }) => dialect === rivals[0]?.dialect);
    return compareRivals(rivals, ownSkills, dupThreshold);
  });
  const gather = (kind: keyof Pairs): Pair[] =>
    found.flatMap((pairs) => pairs[kind]).sort((x, y) => y.similarity - x.similarity);
  return {
    nearDuplicates: gather("nearDuplicates"),
    overlaps: gather("overlaps"),
    skillOverlaps: gather("skillOverlaps"),
  };
}

/** Agents compete only where one router chooses among them: in one host, or in one Agent Script file. */
function listingOf({ dialect, path }: Agent): string {
  return dialect === "agent-script" ? path : dialect;
}

function compareRivals(agents: readonly Agent[], skills: readonly Companion[], dupThreshold: number): Pairs {
  const ids = agents.map(({ id }) => id);
  const pairsOf = (matches: ExplainedMatch[], others: readonly string[]): Pair[] =>
    matches
      .sort((x, y) => x.a - y.a || x.b - y.b)
      .map(({ a, b, similarity, sharedTerms }) => ({
        a: ids[a] as string,
        b: others[b] as string,
        similarity: Math.round(similarity * 1000) / 1000,
        sharedTerms,
      }));

  const descriptions = agents.map(({ description }) => description);
  const skillTexts = skills.map(({ name, description }) => ({ name, description, body: "" }));
  const { amongAgents, withSkills } = findOverlaps(agents.map(jobTextOf), skillTexts);
  return {
    nearDuplicates: pairsOf(findNearDuplicates(descriptions, dupThreshold), ids),
    overlaps: pairsOf(amongAgents, ids),
    skillOverlaps: pairsOf(
      withSkills,
      skills.map(({ path }) => path),
    ),
  };
}

function jobTextOf({ name, description, body }: Agent): JobText {
  return { name: name ?? "", description, body: body[0]?.text ?? "" };
}
