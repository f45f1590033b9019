import { unique } from "@/lib/model/base/collections";
import { type Binding, type Block, blockNameIn } from "../loading/blocks";
import { instructionEntriesOf } from "../loading/instructions";
import type { Script } from "../loading/script";
import type { Entry } from "../parsing/tree";
import { endOf, withDescendants } from "../parsing/walk";

/** What `block` can do and `heir` cannot. A merge moves only prompt text, so these go with the block. */
export function listLosses(script: Script, block: Block, heir: Block): string[] {
  const read = (entry: Entry): string => script.text.slice(entry.start, endOf(entry)).replace(/\s+/g, " ");
  const findDestination = ({ entry }: Binding): string | undefined =>
    script.uses.flatMap(({ node, expression }) => (node === entry && blockNameIn(expression)) || [])[0];
  const reached = [block.name, heir.name, ...heir.bindings.filter((each) => each.isTransition).map(findDestination)];
  const isKept = (binding: Binding): boolean =>
    binding.isTransition
      ? reached.includes(findDestination(binding) ?? "")
      : heir.bindings.some(({ entry }) => read(entry) === read(binding.entry));

  const actions = block.actions.filter(
    ({ name, target }) => heir.actionsByName.get(name)?.target?.address !== (target?.address ?? null),
  );
  return unique([
    ...actions.map(({ name }) => `@actions.${name}`),
    ...block.bindings
      .filter((each) => !isKept(each))
      .map(({ name, action }) => (action ? `@actions.${action.name}` : name)),
    ...block.hooks.filter((hook) => !heir.hooks.some((each) => read(each) === read(hook))).map(({ key }) => key.text),
    ...(hasLogic(block) ? ["the conditions and statements in its instructions"] : []),
  ]);
}

export function hasLogic(block: Block): boolean {
  return instructionEntriesOf(block)
    .flatMap(withDescendants)
    .some(({ kind }) => !["entry", "prompt", "value"].includes(kind));
}
