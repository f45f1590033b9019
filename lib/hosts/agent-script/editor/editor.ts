import type { Definition } from "@/lib/model/agents/agent";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import type { Edit } from "@/lib/model/changes/edit";
import type { Editor, Removal, ScanContext } from "@/lib/model/scanning/host";
import type { MovedText } from "@/lib/model/scanning/host-skills";
import type { Block } from "../loading/blocks";
import { blocksById } from "../loading/definitions";
import { findProseIndent, readInstructions } from "../loading/instructions";
import { readScript, type Script } from "../loading/script";
import { quote } from "../parsing/strings";
import type { Entry } from "../parsing/tree";
import { endOf, entryOf } from "../parsing/walk";
import { hasLogic, listLosses } from "./losses";
import { listRemovals } from "./removals";
import { findInnerIndent, inferIndentStep, insertBelow, replace } from "./spacing";

export const editor: Editor = {
  removals(agent, leaving, context, heir): Removal[] {
    const { script, block, blocks } = reread(agent, context);
    const going = new Set([...leaving].flatMap((id) => blocks.get(id) ?? []));
    return listRemovals(script, block, going, heir && blocks.get(heir.id));
  },

  /** A binding belongs to its block, so the heir's prompt cannot refer to it. */
  detach(agent, text, heir, context): MovedText {
    const { script, block, blocks } = reread(agent, context);
    const heirBlock = heir && blocks.get(heir.id);
    const unlinked = text.replace(/\{!\s*@(actions|subagent|topic)\.(\w+)[^}]*\}/g, (whole, namespace, name) =>
      namespace === "actions" || name === block.name ? name : whole,
    );
    const notes = [
      unlinked !== text && `The actions of ${block.name} do not move, so its text names them in plain words.`,
      hasLogic(block) &&
        `Only the prompt text of ${block.name} moves: its conditions and statements do not. Check that the text holds without them.`,
    ];
    const losses = heirBlock ? listLosses(script, block, heirBlock) : [];
    return { text: unlinked, notes: notes.flatMap((note) => note || []), losses };
  },

  setDescription(agent, description, context): Edit[] {
    const { script, block } = reread(agent, context);
    const literal = quote(description.replace(/\s+/g, " ").trim());
    const entry = entryOf(block.entry, "description");
    if (!entry) return [insertFirst(script, block.entry, [`description: ${literal}`])];
    if (entry.value?.kind === "string") return [replace(script, entry.value, literal)];
    return [replace(script, { start: entry.key.end, end: endOf(entry) }, `: ${literal}`)];
  },

  replacePassage(agent, passage, text, context): Edit[] {
    const { script, block } = reread(agent, context);
    const found = readInstructions(script, block).find(
      (each) => each.passage.firstLine === passage.firstLine && each.passage.text === passage.text,
    );
    if (!found) throw changedSinceScan(agent);
    return [replace(script, found, found.encode(text))];
  },

  appendToBody(agent, text, context): Edit[] {
    const { script, block } = reread(agent, context);
    if (text.trim() === "") return [];
    const lines = splitIntoLines(text.trim());
    const step = inferIndentStep(script);
    const procedure = ["instructions: ->", ...prefixed(`${step}| `, lines)];
    const reasoning = entryOf(block.entry, "reasoning");
    const instructions = entryOf(reasoning, "instructions");
    if (instructions) return appendTo(script, instructions, lines);
    if (reasoning) return [insertFirst(script, reasoning, procedure)];
    const added = prefixed(findInnerIndent(script, block.entry), ["reasoning:", ...prefixed(step, procedure)]);
    return [insertBelow(script, endOf(block.entry), added)];
  },

  addTools(agent, tools): Edit[] {
    if (tools.length === 0) return [];
    throw refusal(
      `An action needs a definition and a binding in its own block. Copy those of ${tools.join(", ")} into ${agent.name} yourself.`,
    );
  },
};

function reread(
  agent: Definition,
  { disk }: ScanContext,
): { script: Script; block: Block; blocks: Map<string, Block> } {
  const file = disk.read(agent.path);
  if (!file.ok) throw refusal(`${agent.path}: ${file.message}`);
  const script = readScript(file);
  const blocks = blocksById(script, disk.realPath(agent.path));
  const block = blocks.get(agent.id);
  if (!block) throw changedSinceScan(agent);
  return { script, block, blocks };
}

function changedSinceScan(agent: Definition): StocktakeError {
  return new StocktakeError("stale", `${agent.path} has changed since ${agent.name} was read. Rescan, and try again.`);
}

function appendTo(script: Script, instructions: Entry, lines: readonly string[]): Edit[] {
  const { value, children } = instructions;
  const end = endOf(instructions);
  if (value?.kind === "prose")
    return [insertBelow(script, end, prefixed(findProseIndent(script, instructions), lines))];

  const bar = `${findInnerIndent(script, instructions)}| `;
  if (value?.kind === "string") {
    // A string cannot insert values, so it becomes prompt text too.
    const kept = value.text === "" ? [] : splitIntoLines(value.text);
    return [replace(script, value, "->"), insertBelow(script, end, prefixed(bar, [...kept, ...lines]))];
  }
  if (value || children.some((child) => child.indent === null || child.kind === "value")) {
    const { line } = script.locate(instructions.start);
    throw refusal(
      `${script.file.path}:${line}: Nothing can be added to instructions in this form. Put "|" lines under "instructions: ->".`,
    );
  }
  return [insertBelow(script, end, prefixed(bar, lines))];
}

function insertFirst(script: Script, parent: Entry, lines: readonly string[]): Edit {
  const indent = parent.children[0]?.indent ?? findInnerIndent(script, parent);
  return insertBelow(script, parent.end, prefixed(indent, lines));
}

function splitIntoLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

function prefixed(prefix: string, lines: readonly string[]): string[] {
  return lines.map((line) => (prefix + line).trimEnd());
}
