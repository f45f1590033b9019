import { estimateTokenCount } from "tokenx";
import type { ResidentItem } from "@/lib/model/agents/resident";
import { sumOf } from "@/lib/model/base/collections";
import { countWords } from "@/lib/model/base/text";
import type { SkillListChange } from "@/lib/model/changes/decision";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Proposal } from "@/lib/proposals/proposal";

/** What a change adds to the list of skills and commands, or takes out of it. Undefined where it does neither. */
export function compareSkillLists(
  before: readonly ResidentItem[],
  after: Scan,
  skill: Proposal["skill"],
): SkillListChange | undefined {
  const measure = (unit: "words" | "tokens"): number => {
    const total = (items: readonly ResidentItem[]): number =>
      sumOf(items, (item) => (item.kind === "memory" ? 0 : item[unit]));
    return total(after.resident) - total(before);
  };
  const change = { words: measure("words"), tokens: measure("tokens") };
  // The scan does not read every host's list, nor a folder outside the audit.
  if (skill?.description && !after.resident.some(({ path }) => path === skill.path)) {
    change.words += countWords(skill.description);
    change.tokens += estimateTokenCount(`- ${skill.name}: ${skill.description}`);
  }
  return skill || change.tokens !== 0 ? change : undefined;
}
