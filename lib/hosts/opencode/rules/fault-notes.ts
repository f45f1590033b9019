import type { Member, Node } from "@/lib/documents/tree";
import type { Fix } from "@/lib/model/agents/finding";
import type { Version } from "../catalog/catalog";
import type { Document } from "../layout/documents";
import type { Setup } from "../layout/setup";
import { type Consequence, type Fault, faultsOf, findTopLevelFaults } from "../loading/faults";
import type { Note } from "./checks";

interface Wording {
  /** Replaces the fault's own cause. */
  cause?: string;
  /** What a version that loads the entry makes of the value. Left out, it does no harm there. */
  whereTolerated?: string;
  cure: string;
  fix?: Fix;
}

/** A note for each fault of one kind, in a file's agents and at its top level, with what both versions do about it. */
export function notesOn(
  kind: Fault["kind"],
  document: Document,
  { roster, version }: Setup,
  word: (member: Member | null, map: Node) => Wording,
): Note[] {
  const places = [
    ...(document.tree ? [{ map: document.tree, agent: undefined, faults: findTopLevelFaults(document) }] : []),
    ...document.entries.map((entry) => ({ map: entry.node, agent: roster.owners.get(entry), faults: faultsOf(entry) })),
  ];
  return places.flatMap(({ map, agent, faults }) =>
    faults
      .filter((fault) => fault.kind === kind)
      .map(({ at, member, cause, on }): Note => {
        const { cure, fix, whereTolerated, ...wording } = word(member, map);
        const outcomeOn = (each: Version): string =>
          describeOutcome(on[each], whereTolerated, agent ? "the agent" : "it");
        const outcomes =
          outcomeOn(1) === outcomeOn(2)
            ? `OpenCode ${outcomeOn(1)}`
            : `OpenCode 1 ${outcomeOn(1)}; OpenCode 2 ${outcomeOn(2)}`;
        const isHarmless = on[version] === "tolerated" && whereTolerated === undefined;
        const message = `${wording.cause ?? `Here ${cause}`}. ${outcomes}. ${cure}`;
        return { at, agent, message, fix, severity: isHarmless ? "warning" : undefined };
      }),
  );
}

function describeOutcome(consequence: Consequence, whereTolerated: string | undefined, what: string): string {
  if (consequence === "fatal") return "does not start";
  return consequence === "dropped" ? `drops ${what}` : (whereTolerated ?? "accepts it");
}
