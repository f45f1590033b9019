import { type Passage, positionAt } from "@/lib/model/base/text";
import { failed, mapNode, type ParsedTree, type Source, spotAt } from "./tree";
import { parseYaml } from "./yaml";

const OPENING = /^---[ \t]*\n/;
const CLOSING = "\n---";

/** A Markdown file's fields and body. Without frontmatter the tree is an empty map, to which an edit can add. */
export type FrontmatterFile = ParsedTree & {
  source: Source;
  hasFrontmatter: boolean;
  /** Trimmed. */
  body: Passage;
  bodyStart: number;
  whole: Passage;
};

interface FrontmatterQuirks {
  /** For a host that knows the opening fence in its own way. */
  hasFrontmatter?: boolean;
  /** Whether the frontmatter may be a list, in place of a map. */
  allowsList?: boolean;
  /** The host's second attempt at YAML that failed, or null if it makes none. `yaml` keeps the file's offsets. */
  retry?(source: Source, yaml: string): ParsedTree | null;
}

/** Frontmatter that is never closed runs to the end of the file. */
export function parseFrontmatter(
  { path, text }: { path: string; text: string },
  { hasFrontmatter = OPENING.test(text), ...quirks }: FrontmatterQuirks = {},
): FrontmatterFile {
  const source: Source = { path, text, syntax: "yaml", isPrivate: false };
  const closing = text.indexOf(CLOSING);
  const end = closing === -1 ? text.length : closing;
  const rest = hasFrontmatter ? text.slice(end + CLOSING.length) : text;
  const bodyStart = text.length - rest.trimStart().length;
  return {
    ...(hasFrontmatter
      ? parseFields(source, end, quirks)
      : { tree: mapNode(spotAt(source, 0), [], true), fault: null }),
    source,
    hasFrontmatter,
    body: { path, firstLine: positionAt(text, bodyStart).line, text: rest.trim(), folded: false },
    bodyStart,
    whole: { path, firstLine: 1, text, folded: false },
  };
}

function parseFields(source: Source, end: number, { retry, allowsList }: FrontmatterQuirks): ParsedTree {
  const start = source.text.indexOf("\n");
  const standIn = " ".repeat(start) + source.text.slice(start, end);
  const first = parseYaml(source, { standIn });
  const parsed = (first.fault && retry?.(source, standIn)) || first;
  return parsed.fault || parsed.tree.kind === "map" || (allowsList && parsed.tree.kind === "list")
    ? parsed
    : failed(source, parsed.tree.start, "it is not a map of fields");
}
