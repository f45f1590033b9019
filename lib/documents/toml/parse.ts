import { groupBy } from "@/lib/model/base/collections";
import { isRecord } from "@/lib/model/base/json";
import { offsetOfLine, type Passage } from "@/lib/model/base/text";
import { LIMITS } from "@/lib/model/scanning/limits";
import {
  catchRefusal,
  lineOf,
  listNode,
  type Member,
  mapNode,
  type Node,
  type ParsedTree,
  Refusal,
  type Source,
  type Spot,
  scalarNode,
  tooDeep,
} from "../tree";
import { listStatements, type Statement } from "./statements";

/** Throws a `Refusal`. */
function readData(text: string): Record<string, unknown> {
  // Most people have no TOML to read, and should not wait for its parser.
  const { parse, TomlError }: typeof import("smol-toml") = require("smol-toml");
  try {
    return parse(text, { integersAsBigInt: "asNeeded", maxDepth: LIMITS.nesting });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const conflict = text.search(/^<{7} /m);
    if (conflict !== -1) throw new Refusal(conflict, "it holds merge-conflict marks");
    const [cause = ""] = error.message.replace("Invalid TOML document: ", "").split("\n");
    throw new Refusal(offsetOfLine(text, error.line) + error.column - 1, cause);
  }
}

/** A config is asked about each of its agents in turn, so the last answer is kept. */
let located = { text: "", statements: [] as readonly Statement[] };

export function locateStatements(text: string): readonly Statement[] {
  const readQuoted = (quoted: string): string =>
    quoted.includes("\\") ? String(readData(`key = ${quoted}`).key) : quoted.slice(1, -1);
  if (located.text !== text) located = { text, statements: listStatements(text, readQuoted) };
  return located.statements;
}

/** A table spans from its first statement to its last. A list's items have the list's own place. */
export function parseToml({ path, text }: Pick<Source, "path" | "text">): ParsedTree {
  const source: Source = { path, text, syntax: "toml", isPrivate: false };

  function convert(data: unknown, spot: Spot, statements: readonly Statement[], depth: number): Node {
    if (depth > LIMITS.nesting) throw tooDeep(spot.start);
    if (Array.isArray(data))
      return listNode(
        spot,
        data.map((item) => ({ ...scalarNode(spot, item, ""), written: typeof item === "string" ? item : "" })),
      );
    if (!isRecord(data) || data instanceof Date) return scalarNode(spot, data);
    const byKey = groupBy(statements, (statement) => statement.path[depth]);
    const members = [...byKey].flatMap(([key, own]): Member[] => {
      const [first] = own;
      if (key === undefined || !first) return [];
      const end = own.reduce((last, each) => Math.max(last, each.end), 0);
      const start = (first.path.length === depth + 1 ? first.valueStart : null) ?? first.start;
      const node = convert(data[key], { source, start, end }, own, depth + 1);
      return [{ source, start: first.start, end, key, keyEnd: first.keyEnd, node }];
    });
    return mapNode(spot, members);
  }

  return catchRefusal(source, () =>
    convert(readData(text), { source, start: 0, end: text.length }, locateStatements(text), 0),
  );
}

/** A string as it is spelt: its quotes, and the lines between them. */
export function splitString({ source, start, end }: Spot): { opening: string; quote: string; lines: string[] } {
  const spelt = source.text.slice(start, end);
  const [opening = ""] = /^(?:"""\n?|'''\n?|["'])/.exec(spelt) ?? [];
  const quote = opening.trim();
  return { opening, quote, lines: spelt.slice(opening.length, -quote.length).split("\n") };
}

/** A string's text, without the blank lines around it. It is folded where its lines are not the file's. */
export function readPassage(node: Node): Passage {
  const { opening, lines } = splitString(node);
  const folded = lines.length !== node.written.split("\n").length;
  const [lead = ""] = /^\s*\n/.exec(node.written) ?? [];
  const skipped = folded ? 0 : (opening + lead).split("\n").length - 1;
  const text = node.written.slice(lead.length).trimEnd();
  return { path: node.source.path, firstLine: lineOf(node) + skipped, text, folded };
}
