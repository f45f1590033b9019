import { createScanner, type Node as JsonNode, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import {
  failed,
  listNode,
  type Member,
  mapNode,
  type Node,
  type ParsedTree,
  type Source,
  scalarNode,
} from "@/lib/documents/tree";
import type { Environment } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";
import { fillVariables, holdsReference, referenceAt } from "./references";

const TOO_DEEP = `it nests deeper than the limit of ${LIMITS.nesting} levels`;

/** JSON with comments, trailing commas and references. A blank file is an empty map. */
export function parseJsonc(source: Source, environment: Environment): ParsedTree {
  const { text } = source;
  if (text.trim() === "") return { tree: mapNode({ source, start: 0, end: 0 }, []), fault: null };

  const errors: ParseError[] = [];
  try {
    const root = parseTree(holdsReference(text) ? quoteBareReferences(text) : text, errors, {
      allowTrailingComma: true,
    });
    const [error] = errors;
    if (error) return faultOf(source, error);
    if (root?.type !== "object") return failed(source, root?.offset ?? 0, "the top level is not an object");
    return { tree: convert(root, source, environment, 1), fault: null };
  } catch (error) {
    if (error instanceof RangeError) return failed(source, 0, TOO_DEEP);
    throw error;
  }
}

function faultOf(source: Source, { error, offset }: ParseError): ParsedTree {
  const conflict = source.text.search(/^<{7} /m);
  if (conflict !== -1) return failed(source, conflict, "it holds merge-conflict marks");
  if (/[“”]/.test(source.text.charAt(offset))) return failed(source, offset, "curly quotes stand for straight ones");
  return failed(
    source,
    offset,
    printParseErrorCode(error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase(),
  );
}

/** The host fills references in before it parses, so one may stand without quotes. The stand-in keeps every offset. */
function quoteBareReferences(text: string): string {
  const scanner = createScanner(text, true);
  let result = "";
  let done = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const reference = referenceAt(text, start);
    if (reference === null) continue;
    result += `${text.slice(done, start)}"${" ".repeat(reference.length - 2)}"`;
    done = start + reference.length;
    scanner.setPosition(done);
  }
  return result + text.slice(done);
}

function convert(json: JsonNode, source: Source, environment: Environment, depth: number): Node {
  if (depth > LIMITS.nesting) throw new RangeError(TOO_DEEP);
  const spot = { source, start: json.offset, end: json.offset + json.length };
  const children = json.children ?? [];
  const below = (child: JsonNode): Node => convert(child, source, environment, depth + 1);

  if (json.type === "array") return listNode(spot, children.map(below));
  if (json.type === "object")
    return mapNode(
      spot,
      children.flatMap((property) => membersIn(property, below)),
    );
  if (source.text[json.offset] === "{") {
    const written = source.text.slice(spot.start, spot.end);
    return scalarNode(spot, bareValueOf(fillVariables(written, environment)), written);
  }
  const written = String(json.value);
  return scalarNode(spot, json.type === "string" ? fillVariables(written, environment) : json.value, written);
}

function membersIn(property: JsonNode, below: (child: JsonNode) => Node): Member[] {
  const [key, value] = property.children ?? [];
  if (!key || !value) return [];
  const node = below(value);
  const keyEnd = key.offset + key.length;
  return [{ source: node.source, start: key.offset, end: node.end, key: String(key.value), keyEnd, node }];
}

function bareValueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
