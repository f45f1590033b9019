import { createScanner } from "jsonc-parser";
import { parseJsonc as parsePlainJsonc } from "@/lib/documents/jsonc";
import { type Node, type ParsedTree, type Source, type Spot, scalarNode } from "@/lib/documents/tree";
import type { Environment } from "@/lib/model/scanning/disk";
import { fillVariables, holdsReference, referenceAt } from "./references";

/** JSONC with references, of which the variables are filled in. */
export function parseJsonc(source: Source, environment: Environment): ParsedTree {
  const { text } = source;

  function readScalar(spot: Spot, data: unknown): Node {
    if (text[spot.start] !== "{")
      return scalarNode(spot, typeof data === "string" ? fillVariables(data, environment) : data, String(data));
    const written = text.slice(spot.start, spot.end);
    return scalarNode(spot, parseBareValue(fillVariables(written, environment)), written);
  }

  return parsePlainJsonc(source, { standIn: holdsReference(text) ? quoteBareReferences(text) : text, readScalar });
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

function parseBareValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
