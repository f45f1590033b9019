import { clip } from "@/lib/model/base/text";
import { type Block, blockNameIn } from "../loading/blocks";
import type { Script } from "../loading/script";
import type { Expression, Node } from "../parsing/tree";
import { ancestorsOf } from "../parsing/walk";

const QUOTE_LENGTH = 200;

/** A place outside a block that leads into it, or names it. */
export interface Entrance {
  node: Node;
  expression: Expression;
  from: Block | undefined;
}

export function entrancesTo(script: Script, block: Block): Entrance[] {
  return script.uses
    .filter(({ expression }) => blockNameIn(expression) === block.name)
    .map(({ node, expression }) => ({ node, expression, from: blockAround(script, node) }))
    .filter(({ from }) => from !== block);
}

/** The entrances that a conversation can take. Prompt text only names a block. */
export function transitionsTo(script: Script, block: Block): Entrance[] {
  return entrancesTo(script, block).filter(({ node }) => !isProse(node));
}

export function blockAround(script: Script, node: Node): Block | undefined {
  const section = ancestorsOf(node).at(-1) ?? node;
  return script.blocks.find(({ entry }) => entry === section);
}

export function isProse(node: Node): boolean {
  return node.value?.kind === "prose";
}

/** Each `if` and `available when` that it stands under, as written, from the outside in. */
export function listConditions(script: Script, { node }: Entrance): string[] {
  return [node, ...ancestorsOf(node)]
    .reverse()
    .flatMap((each) =>
      each.kind === "conditional"
        ? quoteBranch(script, each)
        : each.children.filter(({ kind }) => kind === "guard").map((guard) => quoteLine(script, guard)),
    );
}

export function quoteLine({ text }: Script, { start, end }: Node): string {
  return clip(text.slice(start, end), QUOTE_LENGTH);
}

/** An `else` says nothing without the branches before it. */
function quoteBranch({ text }: Script, branch: Node): string {
  const siblings = branch.parent?.children ?? [branch];
  const upTo = siblings.slice(0, siblings.indexOf(branch) + 1).filter((each) => each.kind === "conditional");
  const first = upTo.findLastIndex(({ keyword }) => keyword === "if");
  return upTo
    .slice(Math.max(first, 0))
    .map(({ start, value }) => clip(text.slice(start, text.indexOf(":", value?.end ?? start) + 1), QUOTE_LENGTH))
    .join(" … ");
}
