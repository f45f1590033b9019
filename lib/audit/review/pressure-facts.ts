import { hostWithId } from "@/lib/hosts/hosts";
import { type Agent, describeGrant, labelOf } from "@/lib/model/agents/agent";
import { clip, plural } from "@/lib/model/base/text";
import type { PressureFacts } from "@/lib/model/reviews/pressure-test";
import { citeClue, isOpenFlag, type ReviewView } from "@/lib/model/reviews/review-view";
import type { Usage } from "@/lib/model/usage";
import type { Workspace } from "../context";
import { shownPath } from "../display";
import { reportUsage } from "../usage/report";

export function gatherPressureFacts(
  workspace: Workspace,
  agent: Agent,
  clues: ReviewView["clues"],
  defect: string | null,
): PressureFacts {
  const references = workspace.scan.graph.referencesTo(agent).filter(({ kind }) => kind !== "possible");
  // A skill or a hook launches it. Another agent mostly just mentions it.
  const reference = references.find(({ kind, source }) => kind === "launch" || source !== "agent") ?? references[0];
  const namedBy = reference ? `${shownPath(workspace, reference.path)}:${reference.line}` : null;
  const usage = reportUsage(workspace).byAgent.get(agent.id);
  const launches = describeLaunches(usage);
  const flagged = Object.values(clues).flat().find(isOpenFlag);
  const {
    catalog: { absorbers },
    wording,
  } = hostWithId(agent.host);

  return {
    name: labelOf(agent),
    descWords: agent.descWords,
    namedBy,
    launches,
    defect,
    wording: wording.review?.challenges,
    held: {
      naming: reference ? `${namedBy} reads “${clip(reference.text, 160)}”` : "",
      use: describeUseOnRecord(usage) ?? "Its use is not measured",
      nearest:
        clues.uniqueness.find(({ cite }) => cite)?.cite ??
        `No ${agent.group ? `other agent of ${agent.group}` : "agent or skill"} with a similar job was found`,
      make: `It has ${plural(agent.bodyLines, "line")} of instructions, and gets ${clip(describeGrant(agent.grant), 160)}`,
      flagged: clip(flagged ? citeClue(flagged) : `Its description reads “${clip(agent.description, 160)}”`, 400),
      absorberGaps: Object.fromEntries(absorbers.map(({ name, doesNotCover }) => [name, doesNotCover])),
    },
  };
}

function describeLaunches(usage: Usage | undefined): string | null {
  if (!usage?.seen) return null;
  const last = usage.lastUsed ? `, the last on ${new Date(usage.lastUsed).toISOString().slice(0, 10)}` : "";
  return `${plural(usage.seen, "launch", "launches")} on record${last}`;
}

/** Null where its use is not measured. */
export function describeUseOnRecord(usage: Usage | undefined): string | null {
  if (usage?.seen) return `It has ${describeLaunches(usage)}`;
  const count = usage?.windows[90];
  const days = count?.kind === "at-least" ? 90 : (count?.coveredDays ?? 0);
  if (usage?.mainSessions) return `${plural(usage.mainSessions, "session")} ran as this agent`;
  return days > 0 ? `No launch in the ${plural(days, "day")} covered` : null;
}
