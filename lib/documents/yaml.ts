import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  type Pair,
  Parser,
} from "yaml";
import { clip, formatNumber } from "@/lib/model/base/text";
import { LIMITS } from "@/lib/model/scanning/limits";
import {
  catchRefusal,
  listNode,
  type Member,
  mapNode,
  type Node,
  overLimit,
  type ParsedTree,
  type Quirks,
  Refusal,
  type Source,
  scalarNode,
  spotAt,
  tooDeep,
} from "./tree";

const MAX_ALIASES = 100;
/** Some ten thousand keys or list items. The parser is slow on many small pieces, above all on faulty ones. */
const MAX_TOKENS = 50_000;
/** Beside the collections, the parser's stack holds the document and the scalar being read. */
const MAX_STACK = LIMITS.nesting + 2;

export interface YamlQuirks extends Quirks {
  /** Of two equal keys the last wins, and a second document is ignored. Otherwise each is a fault. */
  isLenient?: boolean;
}

/** Gives up early on input that is built to explode. Blank YAML is an empty map. */
export function parseYaml(source: Source, quirks: YamlQuirks = {}): ParsedTree {
  const yaml = quirks.standIn ?? source.text;
  return catchRefusal(source, () => {
    const [document, second] = new Composer({ uniqueKeys: false, logLevel: "silent" }).compose(tokenize(yaml));
    const error = document?.errors[0];
    if (error) throw new Refusal(error.pos[0], clip(error.message, 100));
    if (second && !quirks.isLenient) throw new Refusal(second.range[0], "it holds a second YAML document");
    return document ? buildTree(document, source, quirks) : mapNode(spotAt(source, yaml.length), [], true);
  });
}

function tokenize(yaml: string): CST.Token[] {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(yaml)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (++lexemes > MAX_TOKENS) throw overLimit(parser.offset, `${formatNumber(MAX_TOKENS)} YAML tokens`);
    if (parser.stack.length > MAX_STACK) throw tooDeep(parser.offset);
  }
  return [...tokens, ...parser.end()];
}

function buildTree(document: Document, source: Source, { readScalar = scalarNode, isLenient }: YamlQuirks): Node {
  let aliases = 0;

  function convert(yaml: unknown, after: number, depth: number): Node {
    const [start, end] = (isNode(yaml) && yaml.range) || [after, after];
    const spot = { source, start, end: start + source.text.slice(start, end).trimEnd().length };
    if (depth > LIMITS.nesting) throw tooDeep(start);
    if (isAlias(yaml)) {
      if (++aliases > MAX_ALIASES) throw overLimit(start, `${MAX_ALIASES} alias expansions`);
      const target = yaml.resolve(document);
      if (!target) throw new Refusal(start, "a value starts with * but is not in quotes");
      return { ...convert(target, after, depth + 1), ...spot };
    }
    if (isMap(yaml)) return mapNode(spot, convertPairs(yaml.items, start, depth + 1), !yaml.flow);
    if (!isSeq(yaml)) return readScalar(spot, isScalar(yaml) ? yaml.value : null);
    const items = yaml.items.map((item) => convert(item, start, depth + 1));
    return listNode(spot, items, !yaml.flow);
  }

  function convertPairs(pairs: readonly Pair[], after: number, depth: number): Member[] {
    const seen = new Set<string>();
    return pairs.map((pair) => {
      const { written: key, start, end: keyEnd } = convert(pair.key, after, depth);
      if (seen.has(key) && !isLenient) throw new Refusal(start, `the key "${clip(key, 40)}" is written twice`);
      seen.add(key);
      const node = convert(pair.value, keyEnd, depth);
      return { source, start, end: node.end, key, keyEnd, node };
    });
  }

  return convert(document.contents, 0, 1);
}
