import { findHeading, findLeadIn } from "@/lib/documents/markdown-lines";
import { memoize } from "@/lib/model/base/collections";
import { lineCounter } from "@/lib/model/base/text";
import type { LaunchSyntax } from "@/lib/model/scanning/launching";
import { readSentence } from "./context";
import { joinWords } from "./syntax";
import { deniesLaunch, ordersAgentsBelow, ordersOutright, ordersUse, type Sentence } from "./wording";

/** A name that a text launches, whether or not there is such an agent. */
export interface LaunchTarget {
  name: string;
  line: number;
  column: number;
  sentence: Sentence;
  /** The heading that it stands under, and the lines just above it. */
  heading: string;
  above: string;
  /** Ordered in plain words, and not in the host's syntax. */
  isProse: boolean;
  /** The line that introduces its list, if it starts an item. */
  leadIn: string;
}

const NAME = "[A-Za-z][\\w-]{1,80}(?::[\\w-]{1,80}){0,4}";
const COMPOUND = "[a-z][a-z\\d]{0,30}(?:[-:][a-z\\d]{1,30}){1,8}";
/** Such as `api-reviewer` or `docs-agent`. */
const ROLE = "[a-z][a-z\\d:-]{0,60}-[a-z]{0,20}(?:[^aeiou-]er|[st]or|ist|yst|agent|expert|architect|engineer)";
// Each is found by something rare at its end, and read backwards from there.
const CALLED_AGENT = new RegExp(
  `gent(?=s?\\b(?!-|\\.\\w))(?<=(?:\`@?(${NAME})\`|\\*\\*@?(${COMPOUND})\\*\\*|(?:the |@)(${COMPOUND})| (${ROLE})) (?:sub-?)?agent|[ @\`*](${COMPOUND}(?<=-agent)))`,
  "dg",
);
const SET_APART = new RegExp(`[\`*](?<=[rt].)(?<=(?:\`|\\*\\*)@?(${ROLE}).)`, "dg");
const STARTS_AN_AGENT = /\b(?:spawn|delegat|dispatch|hand|escalat)/i;
const STARTS_ITEM = /^\s*(?:[-*+]|\d+[.)]) [`*@]+$/;
/** "The read-only agent" describes an agent, and does not name one. */
const DESCRIBES =
  /-(?:only|specific|based|level|purpose|in|up|running|facing|side|party|related|aware|owned|context|\w+ed)$|^(?:sub|multi|per|non|same|next|first|second)-/;

const compileTargets = memoize(({ parameters, calls, prefixes = [], fields }: LaunchSyntax) => ({
  anywhere: new RegExp(
    [
      // Unquoted, only a compound name can be told from a variable.
      `${joinWords(parameters)}\\\\?["'\`*]{0,2} ?[:=]\\*{0,2} *(?:\\\\?["'\`](${NAME})\\\\?["'\`]|(${COMPOUND})(?![\\w.({$<-]))`,
      `${joinWords(calls)}\\((${COMPOUND})[,)]`,
      // A bare "@" also marks people, packages and decorators.
      `${joinWords(prefixes.filter((prefix) => prefix.startsWith("@") && prefix !== "@"))}(${NAME})(?![\\w/{<$-])`,
    ].join("|"),
    "dg",
  ),
  inFrontmatter: new RegExp(`^${joinWords(fields)}: *["']?(${NAME})["']? *(?:#.*)?$`, "dgm"),
}));

export function findLaunchTargets(text: string, syntax: LaunchSyntax): LaunchTarget[] {
  const { anywhere, inFrontmatter } = compileTargets(syntax);
  const frontmatter = text.startsWith("---") ? text.slice(0, Math.max(0, text.indexOf("\n---"))) : "";
  const isOrdered = ({ name, sentence, leadIn }: LaunchTarget): boolean =>
    !DESCRIBES.test(name) && (ordersOutright(sentence) || ordersUse(sentence) || ordersAgentsBelow(leadIn));
  // Nothing calls it an agent, and programs are launched and invoked too.
  const isHandedWork = ({ sentence, leadIn }: LaunchTarget): boolean =>
    ordersAgentsBelow(leadIn) ||
    (STARTS_AN_AGENT.test(sentence.before) &&
      ordersOutright(sentence) &&
      !/^\W* (?:skill|command|script|tool)/.test(sentence.after));
  return [
    ...locate(frontmatter, inFrontmatter, false),
    ...locate(text, anywhere, false),
    ...locate(text, CALLED_AGENT, true).filter(isOrdered),
    ...locate(text, SET_APART, true).filter(isHandedWork),
  ].filter(({ sentence }) => !deniesLaunch(sentence));
}

function locate(text: string, pattern: RegExp, isProse: boolean): LaunchTarget[] {
  if (text.search(pattern) === -1) return [];
  const lines = text.split("\n");
  const lineAt = lineCounter(text);
  let [index, lineStart] = [0, 0];
  return Array.from(text.matchAll(pattern), (match) => {
    const [start, end] = match.indices?.slice(1).find((group) => group !== undefined) ?? [0, 0];
    const at = lineAt(start);
    if (at !== index) [index, lineStart] = [at, text.lastIndexOf("\n", start) + 1];
    const sentence = readSentence(lines, index, start - lineStart, end - lineStart);
    const read = (line: number | undefined): string => lines[line ?? -1]?.slice(0, 200) ?? "";
    return {
      name: text.slice(start, end),
      line: index + 1,
      column: start - lineStart + 1,
      sentence,
      heading: read(findHeading(lines, index)),
      leadIn: STARTS_ITEM.test(sentence.before) ? read(findLeadIn(lines, index)) : "",
      above: lines
        .slice(Math.max(0, index - 4), index)
        .map((line) => line.slice(0, 200))
        .join("\n"),
      isProse,
    };
  });
}
