// What a removal does to the paths that conversations take. The file stays valid, so no rule would tell.
import type { Removal } from "@/lib/model/scanning/host";
import type { Block } from "../loading/blocks";
import type { Script } from "../loading/script";
import { type Entrance, listConditions, quoteLine, transitionsTo } from "./entrances";

/** The transitions into `block` go. With a `heir` they lead there instead, but for the heir's own. */
export function foreseeRerouting(script: Script, block: Block, heir?: Block): Pick<Removal, "hazards" | "breaks"> {
  const transitions = transitionsTo(script, block);
  const closed = transitions.filter(({ from }) => !heir || from === heir);
  const moved = transitions.filter((each) => !closed.includes(each));
  const others = script.blocks.filter((each) => each !== block);
  const waysTo = (to: Block): Entrance[] => [
    ...transitionsTo(script, to).filter(({ from }) => from !== block),
    ...(to === heir ? moved : []),
  ];

  const start = others.find(({ isStart }) => isStart);
  const isFromStart = ({ from }: Entrance): boolean => from === start;
  const isStuck = start && transitions.some(isFromStart) && !others.flatMap(waysTo).some(isFromStart);
  const stranded = others.filter(
    (each) => !each.isStart && waysTo(each).length === 0 && transitionsTo(script, each).length > 0,
  );
  return {
    hazards: [
      ...closed.filter((each) => isConditional(script, each)).map((each) => warnOfClosing(script, each)),
      ...(heir ? moved.flatMap((each) => warnOfMoving(script, each, heir) ?? []) : []),
      ...(isStuck ? [`${start.name}, where every conversation begins, loses its last way to another block.`] : []),
    ],
    breaks: [
      ...closed.map((each) => `${place(script, each)} no longer leads to ${block.name}.`),
      ...stranded.map(({ name }) => `No transition leads to ${name} any more.`),
    ],
  };
}

function warnOfClosing(script: Script, entrance: Entrance): string {
  return `${place(script, entrance)} loses ${quote(script, entrance)}. If that is a gate, conversations now pass it unchecked.`;
}

function warnOfMoving(script: Script, entrance: Entrance, heir: Block): string | null {
  const moves = `${place(script, entrance)} will lead to ${heir.name} where it has ${quote(script, entrance)}.`;
  if (isConditional(script, entrance)) return `${moves} Check that the condition is right for ${heir.name} too.`;
  const ways = transitionsTo(script, heir);
  const [first] = ways;
  if (!first || heir.isStart || !ways.every((each) => isConditional(script, each))) return null;
  return `${moves} It has no condition, while every way into ${heir.name} has one today, such as “${listConditions(script, first).join(" ")}”.`;
}

function isConditional(script: Script, entrance: Entrance): boolean {
  return listConditions(script, entrance).length > 0;
}

function place(script: Script, { node, from }: Entrance): string {
  return `${from?.name ?? "The file"} (line ${script.locate(node.start).line})`;
}

function quote(script: Script, entrance: Entrance): string {
  const conditions = listConditions(script, entrance).join(" ");
  return `“${quoteLine(script, entrance.node)}”${conditions && ` under “${conditions}”`}`;
}
