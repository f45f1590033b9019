import { Composer, type CST, type Document, isMap, isScalar, Lexer, Parser } from "yaml";
import { isRecord } from "@/lib/model/base/json";
import { formatNumber } from "@/lib/model/base/text";
import { LIMITS } from "@/lib/model/scanning/limits";
import { colonInTextAt, simplePairsOf } from "./simple-yaml";

const MAX_ALIASES = 100;
/** Some ten thousand keys or list items. The parser is slow on many small pieces, above all on faulty ones. */
const MAX_TOKENS = 50_000;
/** Beside the collections, the parser's stack holds the document and the scalar being read. */
const MAX_STACK = LIMITS.nesting + 2;
/** In the full parser's words. */
const COLON_IN_TEXT = "Nested mappings are not allowed in compact mappings";

/** A top-level key, and the stretch of source from it to the end of its value. */
export interface YamlPair {
  key: string;
  value: unknown;
  start: number;
  end: number;
}

interface YamlFailure {
  ok: false;
  isLimit: boolean;
  offset: number;
  message: string;
}

type YamlResult = { ok: true; value: unknown; pairs: YamlPair[] } | YamlFailure;

/** Parses as the host does (of two equal keys the last wins), but gives up early on input built to explode. */
export function parseYaml(source: string): YamlResult {
  return (source.length <= MAX_TOKENS ? parseSimple(source) : null) ?? parseInFull(source);
}

function parseSimple(source: string): YamlResult | null {
  const pairs = simplePairsOf(source);
  if (pairs) return { ok: true, pairs, value: Object.fromEntries(pairs.map(({ key, value }) => [key, value])) };
  const offset = colonInTextAt(source);
  return offset === null ? null : { ok: false, isLimit: false, offset, message: COLON_IN_TEXT };
}

function parseInFull(source: string): YamlResult {
  const tokens = tokensOf(source);
  if (!Array.isArray(tokens)) return tokens;
  const [document] = new Composer({ uniqueKeys: false, logLevel: "silent" }).compose(tokens, true, source.length);
  const error = document?.errors[0];
  if (!document || error)
    return { ok: false, isLimit: false, offset: error?.pos[0] ?? 0, message: error?.message ?? "" };
  try {
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
    return { ok: true, value, pairs: pairsOf(document, value) };
  } catch (thrown) {
    if (String(thrown).includes("Excessive alias count")) return tooManyAliases(source.indexOf("*"));
    return {
      ok: false,
      isLimit: false,
      offset: source.indexOf("*"),
      message: "A value starts with * but names no anchor",
    };
  }
}

function tokensOf(source: string): CST.Token[] | YamlFailure {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let lexemes = 0;
  let aliases = 0;
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (++lexemes > MAX_TOKENS) return overLimit(parser.offset, `${formatNumber(MAX_TOKENS)} YAML tokens`);
    if (lexeme.startsWith("*") && ++aliases > MAX_ALIASES) return tooManyAliases(parser.offset);
    if (parser.stack.length > MAX_STACK) return overLimit(parser.offset, `${LIMITS.nesting} levels of nesting`);
  }
  return [...tokens, ...parser.end()];
}

function pairsOf(document: Document.Parsed, values: unknown): YamlPair[] {
  if (!isMap(document.contents) || !isRecord(values)) return [];
  return document.contents.items.flatMap(({ key, value }) => {
    if (!isScalar(key)) return [];
    const name = String(key.value);
    return { key: name, value: values[name], start: key.range[0], end: (value ?? key).range[1] };
  });
}

function tooManyAliases(offset: number): YamlFailure {
  return overLimit(offset, `${MAX_ALIASES} alias expansions`);
}

function overLimit(offset: number, limit: string): YamlFailure {
  return { ok: false, isLimit: true, offset, message: limit };
}
