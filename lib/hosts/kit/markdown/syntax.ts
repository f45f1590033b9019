import { findDifference } from "@/lib/documents/difference";
import { parseFrontmatter } from "@/lib/documents/frontmatter";
import { childOf } from "@/lib/documents/tree";
import { addItems, removeChildren, setValue } from "@/lib/documents/tree-edit";
import { printMarkdownFile } from "@/lib/documents/yaml-print";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import { offsetOfLine, type Passage } from "@/lib/model/base/text";
import type { Edit } from "@/lib/model/changes/edit";
import type { Reading } from "../reading";
import type { Syntax } from "../spec";
import { listNames } from "./read";

/** Markdown with YAML frontmatter. */
export const markdown: Syntax = {
  setDescription: ({ fields }, description) => (fields ? setValue(fields, ["description"], description) : []),
  replacePassage,
  appendToBody,
  addTools,
  removePart,
  print: printMarkdownFile,
};

function replacePassage(agent: Reading, passage: Passage, replacement: string): Edit[] {
  if (passage.text === "") return appendToBody(agent, replacement);
  const { path, text } = agent.file;
  const start = text.indexOf(passage.text, offsetOfLine(text, passage.firstLine));
  if (start === -1) throw new StocktakeError("stale", `${path} has changed since it was scanned. Scan again.`);
  return [findDifference(path, text, text.slice(0, start) + replacement + text.slice(start + passage.text.length))];
}

function appendToBody({ file: { path, text }, body }: Reading, addition: string): Edit[] {
  if (body.length === 0) throw refusal(`${path}: This agent has no prompt of its own to add to.`);
  const lastBreak = text.indexOf("\n", text.trimEnd().length);
  const end = lastBreak === -1 ? text.length : lastBreak;
  return [{ kind: "replace", path, start: end, end, text: `\n\n${addition.replace(/^\n+/, "").trimEnd()}` }];
}

function addTools({ fields }: Reading, tools: string[]): Edit[] {
  const node = childOf(fields, "tools");
  if (!fields || !node) return [];
  if (node.kind === "list") return addItems(node, tools);
  return setValue(fields, ["tools"], [...listNames(node).map(({ name }) => name), ...tools].join(", "));
}

/** An item of frontmatter that is a list. The last one takes the file with it. */
function removePart({ file, fields }: Reading): Edit[] {
  const { tree } = parseFrontmatter(file, { allowsList: true });
  const item = tree?.items.find(({ start }) => start === fields?.start);
  if (!tree || !item) return [];
  return tree.items.length === 1 ? [{ kind: "delete", path: file.path }] : removeChildren(tree, [item]);
}
