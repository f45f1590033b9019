import type { Replacement } from "@/lib/model/changes/edit";
import type { Script } from "../loading/script";
import type { Node } from "../parsing/tree";
import { replace } from "./spacing";

const KEYWORD = /^(?:else\s+if|elif|if|else)\s*/;

/**
 * An `else` cannot outlive its `if`, and must not start to run in the cases that a removed branch took. So each later
 * branch gains the opposite of the conditions that go.
 */
export function rewriteLaterBranches(script: Script, holder: Node, going: ReadonlySet<Node>): Replacement[] {
  const edits: Replacement[] = [];
  let ruledOut: string[] = [];
  let isOpen = false;
  for (const node of holder.children) {
    if (node.kind !== "conditional") continue;
    if (node.keyword === "if") [ruledOut, isOpen] = [[], false];
    const head = { start: node.start, end: script.text.indexOf(":", node.value?.end ?? node.start) };
    const condition = script.text.slice(head.start, head.end).replace(KEYWORD, "").trim();
    if (going.has(node)) {
      ruledOut.push(`not (${condition})`);
      continue;
    }
    if (ruledOut.length > 0) {
      const conditions = condition === "" ? ruledOut : [...ruledOut, `(${condition})`];
      edits.push(replace(script, head, `${isOpen ? "else if" : "if"} ${conditions.join(" and ")}`));
    }
    isOpen = true;
  }
  return edits;
}
