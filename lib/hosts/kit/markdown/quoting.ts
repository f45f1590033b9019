import { parseFrontmatter } from "@/lib/documents/frontmatter";
import type { Source, Spot } from "@/lib/documents/tree";
import { findLineStart, replaceSpot } from "@/lib/documents/tree-edit";
import type { Fix } from "@/lib/model/agents/finding";
import { applyReplacements } from "@/lib/model/changes/edit";

/** Plain text with a colon and a space in it, and nothing that could be a comment. */
const UNQUOTED = /^(description:[ \t]+)([^\s"'|>[{#][^\n#]*: [^\n#]*?)[ \t]*\n/;

/** For the commonest slip in frontmatter, where mending it makes the whole parse. */
export function proposeQuoting(source: Source, fault: Spot): Fix | undefined {
  const lineStart = findLineStart(fault);
  const [, key, value] = UNQUOTED.exec(source.text.slice(lineStart)) ?? [];
  if (key === undefined || value === undefined) return;
  const start = lineStart + key.length;
  const edits = [replaceSpot({ source, start, end: start + value.length }, JSON.stringify(value))];
  const { tree } = parseFrontmatter({ path: source.path, text: applyReplacements(source.text, edits) });
  return tree ? { label: "Put the description in quotes", edits } : undefined;
}
