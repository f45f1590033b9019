import { type Agent, isListed, labelOf, listingKey } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { formatNumber, plural } from "@/lib/model/base/text";
import { atDescription, defineChangeRule, writeExample } from "../change";

const TIMES_THE_MEDIAN = 3;
/** Among terse descriptions, three times the median is still short. */
const ALWAYS_FINE = 60;

const SCOUT = writeExample("scout", "Finds where a symbol is used.");
const RAMBLING = [
  "Writes the notes for a release. It reads every commit since the last tag, sorts them into features, fixes and chores,",
  "looks up the pull request behind each one, credits its author, links the ticket, flags what breaks compatibility,",
  "drafts the steps for upgrading, checks the spelling, and then formats the whole as Markdown for the changelog,",
  "the website and the mailing list.",
].join(" ");

export const longDescription = defineChangeRule({
  id: "long-description",
  severity: "warning",
  summary: "A new or grown description is far longer than the others",
  reason: `A description is paid for in every session, and the body only when the agent is launched. This one has over ${ALWAYS_FINE} words, and over ${TIMES_THE_MEDIAN} times the median of the others.`,
  cure: "Keep what says when to delegate to it, and move the rest into the body.",
  examples: {
    failing: {
      "before/agents/scout.md": SCOUT,
      "after/agents/scout.md": SCOUT,
      "after/agents/scribe.md": writeExample("scribe", RAMBLING),
    },
    passing: {
      "before/agents/scout.md": SCOUT,
      "after/agents/scout.md": SCOUT,
      "after/agents/scribe.md": writeExample("scribe", "Writes the notes for a release."),
    },
  },
  check: ({ after, counterparts }) =>
    [...groupBy(after.agents.filter(isListed), listingKey).values()].flatMap((listed) => {
      const hasGrown = (agent: Agent): boolean => agent.descWords > (counterparts.get(agent)?.descWords ?? 0);
      const byLength = listed.toSorted((a, b) => a.descWords - b.descWords);
      // Many long ones that come together must not pass as the norm.
      const settled = byLength.filter((agent) => !hasGrown(agent));

      return listed.filter(hasGrown).flatMap((agent) => {
        if (agent.descWords <= ALWAYS_FINE) return [];
        const others = settled.length > 0 ? settled : byLength.filter((other) => other !== agent);
        const median = others[others.length >> 1]?.descWords;
        if (median === undefined || agent.descWords <= TIMES_THE_MEDIAN * median) return [];
        const old = counterparts.get(agent);
        const size = `${old ? `grows from ${formatNumber(old.descWords)} to` : "has"} ${plural(agent.descWords, "word")}`;
        const message = `The description of ${labelOf(agent)} ${size}. The median of the others is ${formatNumber(median)}.`;
        return { ...atDescription(agent), message };
      });
    }),
});
