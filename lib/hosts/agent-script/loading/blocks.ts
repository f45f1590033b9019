import { HOOKS } from "../parsing/placement";
import type { Entry, Expression, Node } from "../parsing/tree";
import { entriesOf, entryOf, nameIn } from "../parsing/walk";
import { textIn } from "./prose-text";

const BLOCK_KEYS = ["start_agent", "subagent", "topic"];

interface Named {
  entry: Entry;
  name: string;
  description: string;
}

export interface ActionTarget {
  entry: Entry;
  /** In lower case; empty where there is none. */
  scheme: string;
  /** What follows `://`. */
  address: string;
}

/** What an action is. It stands directly under its block. */
export interface Action extends Named {
  target: ActionTarget | null;
  inputs: Entry[];
  outputs: Entry[];
}

/** What the model is offered. It stands under `reasoning`. */
export interface Binding extends Named {
  action: Action | undefined;
  isTransition: boolean;
  guards: Node[];
}

/** A `start_agent`, a `subagent` or a `topic`. */
export interface Block extends Named {
  isStart: boolean;
  actions: Action[];
  actionsByName: ReadonlyMap<string, Action>;
  bindings: Binding[];
  hooks: Entry[];
}

export function readBlocks(source: string, sections: readonly Entry[]): Block[] {
  return sections.filter(({ key }) => BLOCK_KEYS.includes(key.text)).map((entry) => readBlock(source, entry));
}

/** The block that a `@subagent.x` or a `@topic.x` names. */
export function blockNameIn(value: Expression | null): string | null {
  return nameIn(value, "subagent") ?? nameIn(value, "topic");
}

export function findGuards(entry: Entry): Node[] {
  return entry.children.filter((child) => child.kind === "guard");
}

export function splitAddress(text: string): Omit<ActionTarget, "entry"> {
  const divider = text.indexOf("://");
  if (divider === -1) return { scheme: "", address: text };
  return { scheme: text.slice(0, divider).toLowerCase(), address: text.slice(divider + "://".length) };
}

function readBlock(source: string, entry: Entry): Block {
  const actions = listedIn(entry).map((each) => readAction(source, each));
  const actionsByName = new Map(actions.map((action) => [action.name, action]));
  const bindings = listedIn(entryOf(entry, "reasoning")).map((each) => ({
    ...readNamed(source, each),
    action: actionsByName.get(nameIn(each.value, "actions") ?? ""),
    isTransition: nameIn(each.value, "utils") === "transition",
    guards: findGuards(each),
  }));
  const hooks = entriesOf(entry).filter(({ key }) => HOOKS.includes(key.text));
  return {
    ...readNamed(source, entry),
    isStart: entry.key.text === "start_agent",
    actions,
    actionsByName,
    bindings,
    hooks,
  };
}

function listedIn(parent: Entry | undefined): Entry[] {
  return entriesOf(parent)
    .filter(({ key }) => key.text === "actions")
    .flatMap(entriesOf);
}

function readAction(source: string, entry: Entry): Action {
  const target = entryOf(entry, "target");
  const address = textIn(source, target).trim();
  return {
    ...readNamed(source, entry),
    target: target && address !== "" ? { entry: target, ...splitAddress(address) } : null,
    inputs: entriesOf(entryOf(entry, "inputs")),
    outputs: entriesOf(entryOf(entry, "outputs")),
  };
}

function readNamed(source: string, entry: Entry): Named {
  return { entry, name: (entry.name ?? entry.key).text, description: textIn(source, entryOf(entry, "description")) };
}
