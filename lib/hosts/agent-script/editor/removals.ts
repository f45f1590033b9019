import { unique } from "@/lib/model/base/collections";
import { refusal } from "@/lib/model/base/errors";
import { plural } from "@/lib/model/base/text";
import type { Replacement } from "@/lib/model/changes/edit";
import type { Removal } from "@/lib/model/scanning/host";
import type { Block } from "../loading/blocks";
import type { Script } from "../loading/script";
import { lineEndAt } from "../parsing/lines";
import type { Expression, Node } from "../parsing/tree";
import { ancestorsOf, nameIn } from "../parsing/walk";
import { rewriteLaterBranches } from "./branches";
import { blockAround, type Entrance, entrancesTo, isProse } from "./entrances";
import { foreseeRerouting } from "./rerouting";
import { findExtent, removeLines, replace } from "./spacing";

/** The ways that leave a valid file come first. `heir` is the block that it is merged into. */
export function listRemovals(script: Script, block: Block, leaving: ReadonlySet<Block>, heir?: Block): Removal[] {
  if (block.isStart) {
    throw refusal(
      `${block.name} is the start_agent, where every conversation begins. Make another block the start_agent first.`,
    );
  }
  const entrances = entrancesTo(script, block);
  const noteOn = ({ node, from }: Entrance): string => {
    const where = from ? `, in ${from.name}${leaving.has(from) ? " (which is leaving too)" : ""},` : "";
    return `Line ${script.locate(node.start).line}${where} leads to ${block.name}, and would lead nowhere.`;
  };
  const edit = removeBlock(script, block);
  const notes = unique(entrances.map(noteOn));
  const alone = { id: "remove-block", label: "Remove the block", notes, edits: [edit] };
  if (entrances.length === 0) return [{ ...alone, ...foreseeRerouting(script, block) }];

  const closed = closeEntrances(script, entrances);
  const withEntrances = {
    id: "remove-block-and-bindings",
    label: `Remove the block and the ${plural(entrances.length, "way")} into it`,
    notes: closed.notes,
    edits: [edit, ...closed.edits],
    ...foreseeRerouting(script, block),
  };
  const redirected = heir
    ? [{ ...redirect(script, entrances, heir, edit), ...foreseeRerouting(script, block, heir) }]
    : [];
  return [...redirected, withEntrances, { ...alone, label: "Remove the block alone" }];
}

/** The heir's own ways in are closed, or it would hand over to itself. */
function redirect(script: Script, entrances: readonly Entrance[], heir: Block, removal: Replacement): Removal {
  const { notes, edits } = closeEntrances(
    script,
    entrances.filter(({ from }) => from === heir),
  );
  const renames = entrances
    .filter(({ from }) => from !== heir)
    .map(({ expression }) => replace(script, expression, expression.text.replace(/\..*/, `.${heir.name}`)));
  return {
    id: "remove-block-and-redirect",
    label: `Remove the block, and lead to ${heir.name} instead`,
    notes,
    edits: [removal, ...renames, ...edits],
  };
}

/** Bindings and transitions go. Prompt text stays, with a plain word for what it can no longer refer to. */
function closeEntrances(script: Script, entrances: readonly Entrance[]): Pick<Removal, "notes" | "edits"> {
  const going = withEmptiedParents(entrances.map(({ node }) => node).filter((node) => !isProse(node)));
  const isGoing = (node: Node): boolean => [node, ...ancestorsOf(node)].some((each) => going.has(each));
  const mentions = script.uses.filter(({ node, expression }) => {
    if (!isProse(node) || isGoing(node)) return false;
    const name = nameIn(expression, "actions");
    const binding = blockAround(script, node)?.bindings.find((each) => each.name === name);
    return binding ? isGoing(binding.entry) : entrances.some((each) => each.expression === expression);
  });
  const outermost = [...going].filter(({ parent }) => !parent || !isGoing(parent));
  const holders = unique(outermost.flatMap(({ parent }) => parent ?? []));
  return {
    notes: mentions.map(
      ({ expression }) =>
        `Line ${script.locate(expression.start).line} still speaks of ${plainName(expression)}, now as a plain word. Reword it.`,
    ),
    edits: [
      ...outermost.map((node) => removeNested(script, node)),
      ...holders.flatMap((holder) => rewriteLaterBranches(script, holder, going)),
      ...mentions.map(({ expression }) => unlink(script, expression)),
    ],
  };
}

/** An `actions:`, a hook or an `if` that would be left empty goes too. */
function withEmptiedParents(nodes: readonly Node[]): Set<Node> {
  const going = new Set(nodes);
  for (const { parent } of going) {
    const isHolder = parent?.parent && (parent.kind === "conditional" || parent.value === null);
    if (isHolder && parent.children.every((child) => going.has(child))) going.add(parent);
  }
  return going;
}

/** With the line break before it rather than after, so that a merge can still add text below its last line. */
function removeNested(script: Script, node: Node): Replacement {
  const { start, end } = findExtent(script, node);
  return replace(script, { start: Math.max(0, start - 1), end }, "");
}

function plainName({ text }: Expression): string {
  return text.slice(text.indexOf(".") + 1);
}

function unlink(script: Script, expression: Expression): Replacement {
  const start = script.text.lastIndexOf("{!", expression.start);
  return replace(script, { start, end: script.text.indexOf("}", expression.end) + 1 }, plainName(expression));
}

/** With the blank lines below it or, at the end of the file, those above. */
function removeBlock(script: Script, block: Block): Replacement {
  const { text } = script;
  const edit = removeLines(script, findExtent(script, block.entry));
  const below = text.slice(edit.end);
  if (below.trim() === "") {
    const above = text.slice(0, edit.start).trimEnd();
    return { ...edit, start: above === "" ? 0 : lineEndAt(text, above.length) + 1, end: text.length };
  }
  return { ...edit, end: edit.end + below.lastIndexOf("\n", below.search(/\S/)) + 1 };
}
