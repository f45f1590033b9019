import { type Node as JsonNode, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { LIMITS } from "@/lib/model/scanning/limits";
import {
  catchRefusal,
  listNode,
  type Member,
  mapNode,
  type Node,
  type ParsedTree,
  type Quirks,
  Refusal,
  type Source,
  scalarNode,
  spotAt,
  tooDeep,
} from "./tree";

/** An object in JSON with comments and trailing commas. A blank file is an empty map. */
export function parseJsonc(
  source: Source,
  { standIn = source.text, readScalar = scalarNode }: Quirks = {},
): ParsedTree {
  function convert(json: JsonNode, depth: number): Node {
    if (depth > LIMITS.nesting) throw tooDeep(json.offset);
    const spot = { source, start: json.offset, end: json.offset + json.length };
    const children = json.children ?? [];
    const convertChild = (child: JsonNode): Node => convert(child, depth + 1);
    if (json.type === "array") return listNode(spot, children.map(convertChild));
    if (json.type !== "object") return readScalar(spot, json.value);
    const members = children.flatMap(({ children: [key, value] = [] }): Member[] => {
      if (!key || !value) return [];
      const node = convertChild(value);
      return [{ source, start: key.offset, end: node.end, key: key.value, keyEnd: key.offset + key.length, node }];
    });
    return mapNode(spot, members);
  }

  return catchRefusal(source, () => {
    if (standIn.trim() === "") return mapNode(spotAt(source, 0), []);
    const errors: ParseError[] = [];
    const root = parseTree(standIn, errors, { allowTrailingComma: true });
    if (errors[0]) throw explainError(source.text, errors[0]);
    if (root?.type !== "object") throw new Refusal(root?.offset ?? 0, "the top level is not an object");
    return convert(root, 1);
  });
}

function explainError(text: string, { error, offset }: ParseError): Refusal {
  const conflict = text.search(/^<{7} /m);
  if (conflict !== -1) return new Refusal(conflict, "it holds merge-conflict marks");
  if (/[“”]/.test(text.charAt(offset))) return new Refusal(offset, "curly quotes stand for straight ones");
  const words = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
  return new Refusal(offset, words.toLowerCase());
}
