import { refusal } from "@/lib/model/base/errors";
import { plural } from "@/lib/model/base/text";
import type { Replacement } from "@/lib/model/changes/edit";
import type { Removal } from "@/lib/model/scanning/host";
import { type Binding, type Block, blockNameIn } from "../loading/blocks";
import type { Script } from "../loading/script";
import { lineEndAt } from "../parsing/lines";
import type { Node } from "../parsing/tree";
import { ancestorsOf, nameIn } from "../parsing/walk";
import { findExtent, removeLines } from "./spacing";

/** A line outside a block that leads into it. */
interface Entrance {
  node: Node;
  from: Block | undefined;
  /** Set where leading there is all that the line's binding does. */
  binding: Binding | undefined;
}

export function listRemovals(script: Script, block: Block, leaving: ReadonlySet<Block>): Removal[] {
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
  const alone = { id: "remove-block", label: "Remove the block", notes: entrances.map(noteOn), edits: [edit] };

  const bindings = entrances.flatMap(({ binding }) => binding ?? []);
  if (bindings.length === 0) return [alone];
  const withBindings = {
    id: "remove-block-and-bindings",
    label: `Remove the block and the ${plural(bindings.length, "binding")} to it`,
    notes: [...entrances.filter(({ binding }) => !binding).map(noteOn), ...describeMentions(script, entrances)],
    edits: [edit, ...removeBindings(script, bindings)],
  };
  return [alone, withBindings];
}

function entrancesTo(script: Script, block: Block): Entrance[] {
  const nodes = script.uses.filter(({ expression }) => blockNameIn(expression) === block.name).map(({ node }) => node);
  return [...new Set(nodes)].flatMap((node) => {
    const from = blockAround(script, node);
    return from === block ? [] : [{ node, from, binding: from?.bindings.find(({ entry }) => entry === node) }];
  });
}

function blockAround(script: Script, node: Node): Block | undefined {
  const section = ancestorsOf(node).at(-1) ?? node;
  return script.blocks.find(({ entry }) => entry === section);
}

/** Prompt text that tells the model to use a binding that would be gone. */
function describeMentions(script: Script, entrances: readonly Entrance[]): string[] {
  return script.uses.flatMap(({ expression, node }) => {
    const name = node.value?.kind === "prose" ? nameIn(expression, "actions") : null;
    const isGone = entrances.some(({ binding, from }) => binding?.name === name && from === blockAround(script, node));
    return isGone ? [`Line ${script.locate(expression.start).line} still names the binding ${name}.`] : [];
  });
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

/** An `actions:` that would be left empty goes with them. */
function removeBindings(script: Script, bindings: readonly Binding[]): Replacement[] {
  const going = new Set<Node>(bindings.map(({ entry }) => entry));
  const nodes = [...going].map((node) => (node.parent?.children.every((each) => going.has(each)) ? node.parent : node));
  return [...new Set(nodes)].map((node) => removeLines(script, findExtent(script, node)));
}
