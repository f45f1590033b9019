import { hostWithId, PLACES } from "@/lib/hosts/hosts";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { ASPECTS, type Aspect, listAspects } from "@/lib/model/agents/copies";
import type { Example } from "@/lib/model/agents/finding";
import { isAlike } from "@/lib/scan/copies/compare";
import { listSiblings } from "@/lib/scan/copies/find";
import { atDescription, defineChangeRule, writeExample } from "../change";

const [FIRST, SECOND] = PLACES.flatMap((places) => places.projectFolder ?? []);

function writeCopies(side: string, first: string, second: string): Example {
  return {
    [`${side}/${FIRST}/agents/scout.md`]: writeExample("scout", "Finds where a symbol is used.", first),
    [`${side}/${SECOND}/agents/scout.md`]: writeExample("scout", "Finds where a symbol is used.", second),
  };
}

export const copyDrift = defineChangeRule({
  id: "copy-drift",
  severity: "warning",
  summary: "A change edits one of several copies that were alike",
  reason:
    "The same agent is kept for several hosts, and this one's description, instructions or ability to edit files no longer match the others'.",
  cure: "Make the same change in the other copies, or have each of them point at one shared prompt.",
  examples: {
    failing: { ...writeCopies("before", "Look.", "Look."), ...writeCopies("after", "Look twice.", "Look.") },
    passing: { ...writeCopies("before", "Look.", "Look."), ...writeCopies("after", "Look twice.", "Look twice.") },
  },
  check: ({ before, after, counterparts, isExcluded }) =>
    after.agents.flatMap((agent) => {
      const old = counterparts.get(agent);
      if (!old) return [];
      const listParted = (was: Agent, is: Agent): Aspect[] =>
        ASPECTS.filter((each) => !isAlike(each, old, agent) && isAlike(each, old, was) && !isAlike(each, agent, is));
      const left = listSiblings(before.scan, old).flatMap((was) => {
        const is = counterparts.get(was);
        const aspects = is && !isExcluded(is.path) ? listParted(was, is) : [];
        return aspects.length > 0 ? { label: hostWithId(was.host).label, aspects } : [];
      });
      if (left.length === 0) return [];

      const aspects = ASPECTS.filter((aspect) => left.some((copy) => copy.aspects.includes(aspect)));
      const copies = `${left.length === 1 ? "copy" : "copies"} for ${left.map(({ label }) => label).join(", ")}`;
      const message = `${labelOf(agent)} now differs from its ${copies} in ${listAspects(aspects)}. Make the same change there.`;
      const [body] = aspects[0] === "body" ? agent.body : [];
      return { ...atDescription(agent), ...(body && { path: body.path, line: body.firstLine }), message };
    }),
});
