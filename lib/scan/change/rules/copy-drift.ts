import { hostWithId, PLACES } from "@/lib/hosts/hosts";
import { type Agent, bodyTextOf, type Field, labelOf } from "@/lib/model/agents/agent";
import { ASPECT_NAMES, ASPECTS, type Aspect } from "@/lib/model/agents/copies";
import type { Example } from "@/lib/model/agents/finding";
import { fileLineOf } from "@/lib/model/base/text";
import type { Place } from "@/lib/model/reviews/review";
import { findPrompt, hasSameWords, isAlike, pointsAt } from "@/lib/scan/copies/compare";
import { listSiblings } from "@/lib/scan/copies/find";
import { atDescription, defineChangeRule, writeExample } from "../change";

const [FIRST, SECOND] = PLACES.flatMap((places) => places.projectFolder ?? []);
/** The fields by which hosts give an agent its tools, or take them away. */
const GRANTS = /tools|permission|readonly|memory/i;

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
      const siblings = listSiblings(before.scan, old).flatMap((was) => {
        const is = counterparts.get(was);
        return is && !isExcluded(is.path) ? { was, is } : [];
      });
      return ASPECTS.flatMap((aspect) => {
        const own = { was: old, is: agent };
        const left = siblings.filter((sibling) => hasParted(aspect, own, sibling));
        if (left.length === 0) return [];
        const hosts = left.map(({ is }) => hostWithId(is.host).label).join(", ");
        const message = `${labelOf(agent)} now differs from its ${left.length === 1 ? "copy" : "copies"} for ${hosts} in ${ASPECT_NAMES[aspect]}.`;
        return { ...atDescription(agent), ...findEdit(aspect, own), message };
      });
    }),
});

interface Versions {
  was: Agent;
  is: Agent;
}

function hasParted(aspect: Aspect, own: Versions, other: Versions): boolean {
  if (!isAlike(aspect, own.was, other.was)) return false;
  if (!isAlike(aspect, own.was, own.is) && !isAlike(aspect, own.is, other.is)) return true;
  return aspect === "body" && isRewordedAlone(own, other);
}

/** A thin wrapper's own words are instructions too. Wrappers that were worded apart may each be edited in their way. */
function isRewordedAlone(own: Versions, other: Versions): boolean {
  if (findPrompt(own.was) === null || pointsAt(other.is, own.is)) return false;
  if (hasSameWords(own.was, own.is) || hasSameWords(own.is, other.is)) return false;
  return hasSameWords(other.was, other.is) || hasSameWords(own.was, other.was);
}

/** The line that changed, where it is not the description's. */
function findEdit(aspect: Aspect, { was, is }: Versions): Place | undefined {
  if (aspect === "description") return undefined;
  if (aspect === "writes") {
    const granting = is.fields.filter(({ name }) => GRANTS.test(name));
    const isNew = ({ name, value }: Field): boolean =>
      !was.fields.some((old) => old.name === name && old.value === value);
    const field = granting.find(isNew) ?? granting[0];
    return { path: field?.path ?? is.path, line: field?.line ?? is.excerpt.firstLine };
  }
  const [body] = is.body;
  if (!body) return undefined;
  const oldLines = new Set(bodyTextOf(was).split("\n"));
  const index = body.text.split("\n").findIndex((line) => line.trim() !== "" && !oldLines.has(line));
  return { path: body.path, line: fileLineOf(body, Math.max(index, 0) + 1) };
}
