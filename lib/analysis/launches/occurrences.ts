import { lineCounter } from "@/lib/model/base/text";
import type { NameSpan } from "@/lib/model/scanning/graph";
import { readSentence, standsUnderOrder } from "./context";
import { foldName, isPlainWord } from "./names";
import type { Dispatch } from "./syntax";
import { callsItAgent, deniesLaunch, labelsStep, ordersLaunch, ordersOutright, type Sentence } from "./wording";

/** What the words around a name make of it, before it is known which agent or which kind of file is concerned. */
export type Standing =
  /** In a host's own syntax for a launch. */
  | "dispatched"
  /** The object of an order in plain words. */
  | "ordered"
  /** Given as who does a step. */
  | "assigned"
  | "named"
  /** It may be an ordinary word, or the name of something else. */
  | "doubtful";

export interface Occurrence extends NameSpan {
  /** As it is written, without the qualifier. `start` is where it begins. */
  written: string;
  /** A file's name keeps its extension. */
  folded: string;
  /** Such as "kit:", or empty. */
  qualifier: string;
  line: number;
  standing: Standing;
}

const NEAR = 60;
const QUALIFIER = /(?:[A-Za-z0-9][\w.-]*:)+$/;
const AGENT_FOLDER = /\bagents?[\\/](?:[\w.-]+[\\/])*$/;
const OTHER_FOLDER = /[^.][\\/]$/;
/** A skill, a slash command, a folder, or the name that some other thing gives itself. */
const SOMETHING_ELSE_BEFORE = /(?:\b(?:skills|commands)\/|(?:^|[\s`("'])\/|\bname: *["']?|\bSkill\(\W*(?:skill\W+)?)$/;
const SOMETHING_ELSE_AFTER = /^(?::[a-z]|[`*]* (?:skill|command)\b)/;
const EXTENSION = /^\.[a-z]{1,4}\b/;
const RESTRICTS = /\b(?:deny|disallowedTools)\b/;

/** Every place where one of `names` stands in a text. */
export function findOccurrences(text: string, names: RegExp, dispatch: Dispatch): Occurrence[] {
  const found: Occurrence[] = [];
  const lineAt = lineCounter(text);
  let lines: string[] | undefined;
  let [index, lineStart] = [0, 0];
  names.lastIndex = 0;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const [written, start] = [match[0].replace(/\.md$/, ""), match.index];
    // Most matches of several words are just those words.
    if (written.includes(" ") && !/^[A-Z]\S* [A-Z]/.test(written) && !isMarkedAt(text, start + written.length))
      continue;
    lines ??= text.split("\n");
    const at = lineAt(start);
    if (at !== index) [index, lineStart] = [at, text.lastIndexOf("\n", start) + 1];
    const read = readOccurrence(lines, index, start - lineStart, written, dispatch);
    if (read)
      found.push({
        written,
        folded: foldName(written) + (read.isFile ? ".md" : ""),
        start,
        end: start + written.length,
        line: index + 1,
        ...read,
      });
  }
  return found;
}

function isMarkedAt(text: string, end: number): boolean {
  return /^(?:["'`]|\** (?:sub-?)?agent)/i.test(text.slice(end, end + 14));
}

function readOccurrence(
  lines: readonly string[],
  index: number,
  column: number,
  written: string,
  dispatch: Dispatch,
): Pick<Occurrence, "qualifier" | "standing" | "isFile"> | null {
  const line = lines[index] ?? "";
  const end = column + written.length;
  const near = line.slice(Math.max(0, column - NEAR), column);
  const qualifier = near.endsWith(":") ? (QUALIFIER.exec(near)?.[0].replace(/^agent-/, "") ?? "") : "";
  const before = near.slice(0, near.length - qualifier.length);
  const after = line.slice(end, end + NEAR);
  const isWord = isPlainWord(written) || written.includes(" ");
  const hasPrefix = dispatch.prefix.test(before) && !after.startsWith("/");
  if (/\w-$/.test(before) && !hasPrefix) return null;

  if (EXTENSION.test(after)) {
    const isFile = /^\.md\b/.test(after) && (AGENT_FOLDER.test(before) || (!isWord && !OTHER_FOLDER.test(before)));
    return isFile ? { qualifier: "", standing: "named", isFile } : null;
  }
  const as = (standing: Standing): ReturnType<typeof readOccurrence> => ({ qualifier, standing, isFile: false });
  const isCalled = dispatch.parameter.test(before) || dispatch.field.test(before) || dispatch.call.test(before);
  if (!isCalled && (SOMETHING_ELSE_BEFORE.test(before) || SOMETHING_ELSE_AFTER.test(after))) return as("doubtful");

  const sentence = readSentence(lines, index, column - qualifier.length, end);
  if (isCalled || hasPrefix)
    return as(deniesLaunch(sentence) || RESTRICTS.test(sentence.before) ? "named" : "dispatched");
  // After "Agent:", several words are as often a step's title.
  const asName = written.includes(" ") ? { before: "", after } : sentence;
  const isSure = !isWord || qualifier !== "" || isSetApart({ before, after }) || callsItAgent(asName);
  if (!isSure)
    return as(ordersOutright(sentence) && endsPhrase(after) && !deniesLaunch(sentence) ? "ordered" : "doubtful");
  if (deniesLaunch(sentence)) return as("named");
  if (ordersLaunch(sentence) || standsUnderOrder(lines, index)) return as("ordered");
  return as(labelsStep(sentence) ? "assigned" : "named");
}

function isSetApart({ before, after }: Sentence): boolean {
  if (before.endsWith("@")) return !after.startsWith("/");
  if (["`", "**"].some((mark) => before.endsWith(mark) && after.startsWith(mark))) return true;
  // A table's cell, or a value in settings or a script.
  return (/\| *$/.test(before) && /^ *\|/.test(after)) || (/[:=[,(] *["']$/.test(before) && /^["']/.test(after));
}

/** "Launch planner to…", unlike "launch debug builds". */
function endsPhrase(after: string): boolean {
  return /^(?:\s*$|\s*[^\w\s]| (?:to|for|with|and|or|if|when|in|on|first|again|before|after|as)\b)/.test(after);
}
