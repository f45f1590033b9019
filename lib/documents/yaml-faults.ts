import { parseEvents, YAMLException } from "js-yaml";
import { clip } from "@/lib/model/base/text";
import { Refusal, tooDeep } from "./tree";

/** How far above the place where the parser gave up the cause is looked for. */
const MOST_LINES_BACK = 20;

/** The parser's reasons for the usual slips, in a writer's words. */
const CAUSES: [RegExp, string][] = [
  [/multiline key|expected ':'|document separator is expected/, "a line is neither a key nor indented under one"],
  [/within a (?:single|double) quoted/, "a quote is not closed"],
  [/within a flow collection/, "a bracket is not closed"],
  [/deficient indentation/, "a quote or a bracket is not closed, or its next line is not indented"],
  [/line break is expected/, "text stands beside a | or >, and belongs on the next line"],
  [/escape sequence/, "a backslash between double quotes is not doubled"],
];

export function explainYamlFault({ reason, mark }: YAMLException, yaml: string): Refusal {
  const offset = mark?.position ?? 0;
  if (reason.includes("maxDepth")) return tooDeep(offset);
  if (reason.startsWith("bad indentation")) return new Refusal(offset, explainStrayText(yaml, offset));
  const cause = CAUSES.find(([pattern]) => pattern.test(reason))?.[1];
  return cause ? new Refusal(findCause(yaml, offset), cause) : new Refusal(offset, clip(reason, 100));
}

function findLineStart(yaml: string, offset: number): number {
  return offset <= 0 ? 0 : yaml.lastIndexOf("\n", offset - 1) + 1;
}

/** The parser blames the indentation for whatever it finds after a complete value. */
function explainStrayText(yaml: string, offset: number): string {
  const before = yaml.slice(findLineStart(yaml, offset), offset);
  if (/^\s*$|^\s+[\w-]+$/.test(before)) return "a line is not indented like those around it";
  const opening = /:[ \t]+(\S)/.exec(before + yaml.charAt(offset))?.[1] ?? "";
  if (/["']/.test(opening)) return "text follows the closing quote of a value";
  if (/[-[\]{}@`%,?*&!]/.test(opening)) return `a value starts with ${opening} but is not in quotes`;
  return yaml[offset] === ":" ? "a value holds a colon but is not in quotes" : "text follows the end of a value";
}

/** A parser reads on past an open quote or a stray line. The cause is on the first line after those that parse. */
function findCause(yaml: string, offset: number): number {
  let start = findLineStart(yaml, offset);
  if (isValid(yaml.slice(0, start))) return offset;
  for (let back = 0; back < MOST_LINES_BACK; back++) {
    start = findLineStart(yaml, start - 1);
    if (isValid(yaml.slice(0, start))) return start;
  }
  return offset;
}

function isValid(yaml: string): boolean {
  try {
    parseEvents(yaml, {});
    return true;
  } catch (thrown) {
    if (thrown instanceof YAMLException) return false;
    throw thrown;
  }
}
