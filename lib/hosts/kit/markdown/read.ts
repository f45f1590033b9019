import path from "node:path";
import { type FrontmatterFile, parseFrontmatter } from "@/lib/documents/frontmatter";
import { childOf, type Node, type Spot } from "@/lib/documents/tree";
import { isNamedAsNote, speaksToAnAgent } from "@/lib/hosts/notes";
import type { Tool, Tools } from "@/lib/model/agents/agent";
import { memoize } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";
import { readText } from "../fields";
import { createDefaults, type Fault, type FoundFile, type Reading } from "../reading";
import { proposeQuoting } from "./quoting";

const parse = memoize((file: TextFile) => parseFrontmatter(file, { allowsList: true }));

/** In any case, so that a host can say why it passes over `.MD`. */
export function isMarkdown(name: string): boolean {
  return /\.md$/i.test(name);
}

/** A file as a strict reader of YAML frontmatter sees it. `list` is frontmatter that is a list, and no map of fields. */
export function readMarkdown(found: FoundFile): Reading & { list: Node | null } {
  const document = parse(found.file);
  const faults = findSyntaxFaults(document, found.file);
  const fields = faults.length === 0 ? document.tree : null;
  return {
    ...found,
    ...createDefaults(),
    ...(!fields && /^tools:/m.test(found.file.text) && { tools: { kind: "unparsable" } }),
    fields,
    list: document.tree?.kind === "list" ? document.tree : null,
    excerpt: document.whole,
    body: [document.body],
    name: readText(fields, "name"),
    description: readText(fields, "description")?.trim() ?? "",
    isNote: !document.hasFrontmatter && isNote(found),
    faults,
  };
}

function isNote({ file, relative }: FoundFile): boolean {
  if (isNamedAsNote(path.parse(relative).name)) return true;
  return relative.includes("/") && !speaksToAnAgent(file.text);
}

function findSyntaxFaults({ hasFrontmatter, tree, fault, source }: FrontmatterFile, file: TextFile): Fault[] {
  if (file.encoding.startsWith("utf-16")) return [{ message: "It is saved as UTF-16. Save it as UTF-8." }];
  if (!hasFrontmatter) {
    const gap = /^\s+(?=---[ \t]*\n)/.exec(file.text)?.[0];
    if (!gap) return [{ message: "It does not start with frontmatter. Put its fields first, between two --- lines." }];
    const edits = [{ kind: "replace" as const, path: file.path, start: 0, end: gap.length, text: "" }];
    const fix = { label: "Remove the blank space before the frontmatter", edits };
    return [{ message: "Its frontmatter does not come first. Remove the blank space before it.", fix }];
  }
  if (!file.text.includes("\n---")) return [{ message: "Its frontmatter never ends. Close it with a --- line." }];
  if (tree?.kind === "list") return [{ at: tree, message: "Its frontmatter is a list. Write it as a map of fields." }];
  if (!fault) return [];
  const fix = proposeQuoting(source, fault.at);
  const message = fix
    ? 'A value holds ": " and is not in quotes, which is not valid YAML. Put it in quotes.'
    : `Its frontmatter is not valid YAML: ${fault.cause}. Mend this line; a value in double quotes may hold any text.`;
  return [{ at: fault.at, message, fix, severity: fault.limit ? "warning" : undefined }];
}

/** The names in a list, or in text with commas. */
export function listNames(node: Node | undefined): { name: string; at: Spot }[] {
  if (node?.kind === "list") return node.items.map((item) => ({ name: item.written, at: item }));
  if (typeof node?.data !== "string") return [];
  return node.data.split(",").flatMap((name) => (name.trim() === "" ? [] : { name: name.trim(), at: node }));
}

export function describeTools({ fields, tools }: Reading, classify: (name: string) => Tool): Tools {
  const node = childOf(fields, "tools");
  if (!node || node.data === null) return tools;
  if (node.kind !== "list" && typeof node.data !== "string") return { kind: "unparsable" };
  const form = node.kind !== "list" ? "bare-csv" : node.isBlock ? "yaml-list" : "json-list";
  return { kind: "listed", form, items: listNames(node).map(({ name }) => classify(name)) };
}
