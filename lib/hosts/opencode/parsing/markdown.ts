import { type Document, isAlias, isMap, isNode, isScalar, isSeq, Lexer, type Pair, Parser, parseDocument } from "yaml";
import {
  failed,
  listNode,
  type Member,
  mapNode,
  type Node,
  type ParsedTree,
  type Source,
  type Spot,
  scalarNode,
  spotAt,
} from "@/lib/documents/tree";
import { memoize } from "@/lib/model/base/collections";
import { clip, type Passage, positionAt } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";

const OPENING = /^---[ \t]*(?:ya?ml[ \t]*)?\n/;
const KEY_AND_VALUE = /^([A-Za-z_]\w*[ \t]*:[ \t]*)([^\s"'].*)$/gm;
const MAX_ALIASES = 100;
const TOO_DEEP = `it nests deeper than the limit of ${LIMITS.nesting} levels`;
/** Up to this length, nothing nests deeply enough to slow the parser. */
const SHORT_FRONTMATTER = 1_000;

export type Markdown = ParsedTree & {
  source: Source;
  hasFrontmatter: boolean;
  /** Trimmed. */
  body: Passage;
  bodyStart: number;
  whole: Passage;
};

/** What stops a conversion, and where. */
class Refusal extends Error {
  constructor(
    readonly offset: number,
    cause: string,
  ) {
    super(cause);
  }
}

export const parseMarkdown = memoize(({ path, text, encoding }: TextFile): Markdown => {
  const source: Source = { path, text, syntax: "yaml", isPrivate: false };
  // The host reads UTF-8 only, so in UTF-16 it finds no opening dashes.
  const hasFrontmatter = OPENING.test(text) && !encoding.startsWith("utf-16");
  const closing = hasFrontmatter ? text.indexOf("\n---", 3) : 0;
  const end = closing === -1 ? text.length : closing;
  const rest = hasFrontmatter ? text.slice(end + "\n---".length) : text;
  const bodyStart = text.length - rest.trimStart().length;
  return {
    ...(hasFrontmatter ? parseFrontmatter(source, end) : { tree: mapNode(spotAt(source, 0), [], true), fault: null }),
    source,
    hasFrontmatter,
    body: { path, firstLine: positionAt(text, bodyStart).line, text: rest.trim(), folded: false },
    bodyStart,
    whole: { path, firstLine: 1, text, folded: false },
  };
});

/** Where the YAML fails, the host tries again with every unquoted value that holds a colon taken as plain text. */
function parseFrontmatter(source: Source, end: number): ParsedTree {
  const start = source.text.indexOf("\n");
  const yaml = " ".repeat(start) + source.text.slice(start, end);
  const parsed = parseYaml(yaml, source, new Set());
  if (parsed.tree) return parsed;

  const literals = new Set<number>();
  const masked = yaml.replace(KEY_AND_VALUE, (line, key: string, value: string, offset: number) => {
    if (!value.includes(":")) return line;
    literals.add(offset + key.length);
    return key + "x".repeat(value.trimEnd().length).padEnd(value.length);
  });
  return literals.size > 0 ? parseYaml(masked, source, literals) : parsed;
}

function parseYaml(yaml: string, source: Source, literals: ReadonlySet<number>): ParsedTree {
  try {
    refuseDeepNesting(yaml);
    const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false, logLevel: "silent" });
    const [error] = document.errors;
    if (error) return failed(source, error.pos[0], clip(error.message, 100));
    if (document.contents === null) return { tree: mapNode(spotAt(source, yaml.length), [], true), fault: null };
    const tree = treeOf(document, source, literals);
    return tree.kind === "map" ? { tree, fault: null } : failed(source, tree.start, "it is not a map of fields");
  } catch (error) {
    if (error instanceof Refusal) return failed(source, error.offset, error.message);
    throw error;
  }
}

function refuseDeepNesting(yaml: string): void {
  if (yaml.length <= SHORT_FRONTMATTER) return;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > 2 * LIMITS.nesting) throw new Refusal(parser.offset, TOO_DEEP);
  }
}

/** `literals` holds the offsets of values that were masked, which are read from the source itself. */
function treeOf(document: Document, source: Source, literals: ReadonlySet<number>): Node {
  let aliases = 0;

  function spotOf(yaml: unknown, otherwise: number): Spot {
    const [start, end] = (isNode(yaml) && yaml.range) || [otherwise, otherwise];
    return { source, start, end: start + source.text.slice(start, end).trimEnd().length };
  }

  function convert(yaml: unknown, after: number, depth: number): Node {
    const spot = spotOf(yaml, after);
    if (depth > LIMITS.nesting) throw new Refusal(spot.start, TOO_DEEP);
    if (isAlias(yaml)) {
      if (++aliases > MAX_ALIASES) throw new Refusal(spot.start, `it expands more than ${MAX_ALIASES} aliases`);
      const target = yaml.resolve(document);
      if (!target) throw new Refusal(spot.start, "a value starts with * but is not in quotes");
      return { ...convert(target, after, depth + 1), ...spot };
    }
    if (isSeq(yaml))
      return listNode(
        spot,
        yaml.items.map((item) => convert(item, spot.start, depth + 1)),
        !yaml.flow,
      );
    if (isMap(yaml)) return mapNode(spot, membersOf(yaml.items, spot.start, depth + 1), !yaml.flow);
    const parsed = isScalar(yaml) ? yaml.value : null;
    const data = literals.has(spot.start) ? source.text.slice(spot.start, spot.end) : parsed;
    return scalarNode(spot, data, String(data));
  }

  function membersOf(pairs: readonly Pair[], after: number, depth: number): Member[] {
    const members = new Map<string, Member>();
    for (const pair of pairs) {
      const { written: key, start, end: keyEnd } = convert(pair.key, after, depth);
      if (members.has(key)) throw new Refusal(start, `the key "${clip(key, 40)}" is written twice`);
      const node = convert(pair.value, keyEnd, depth);
      members.set(key, { source, start, end: node.end, key, keyEnd, node });
    }
    return [...members.values()];
  }

  return convert(document.contents, 0, 1);
}
