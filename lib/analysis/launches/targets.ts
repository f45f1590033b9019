import { findHeading, findLeadIn } from "@/lib/documents/markdown-lines";
import { groupBy, memoize } from "@/lib/model/base/collections";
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

/** A name that may be launched. Whether it is takes a reading of its sentence, which most names are spared. */
export interface LaunchCandidate {
  name: string;
  start: number;
  /** In the host's syntax, or in plain words. */
  form: keyof typeof IS_LAUNCH;
}

const IS_LAUNCH = {
  syntax: (): boolean => true,
  calledAgent: ({ name, sentence, leadIn }: LaunchTarget): boolean =>
    !DESCRIBES.test(name) && (ordersOutright(sentence) || ordersUse(sentence) || ordersAgentsBelow(leadIn)),
  // Nothing calls it an agent, and programs are launched and invoked too.
  setApart: ({ sentence, leadIn }: LaunchTarget): boolean =>
    ordersAgentsBelow(leadIn) ||
    (STARTS_AN_AGENT.test(sentence.before) &&
      ordersOutright(sentence) &&
      !/^\W* (?:skill|command|script|tool)/.test(sentence.after)),
};

export function findLaunchCandidates(text: string, syntax: LaunchSyntax): LaunchCandidate[] {
  const { anywhere, inFrontmatter } = compileTargets(syntax);
  const frontmatter = text.startsWith("---") ? text.slice(0, Math.max(0, text.indexOf("\n---"))) : "";
  return [
    ...locate(frontmatter, inFrontmatter, "syntax"),
    ...locate(text, anywhere, "syntax"),
    ...locate(text, CALLED_AGENT, "calledAgent"),
    ...locate(text, SET_APART, "setApart"),
  ];
}

/** `matchAll` would copy the pattern for each text. */
function locate(text: string, pattern: RegExp, form: LaunchCandidate["form"]): LaunchCandidate[] {
  const found: LaunchCandidate[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [start, end] = match.indices?.slice(1).find((group) => group !== undefined) ?? [0, 0];
    found.push({ name: text.slice(start, end), start, form });
  }
  return found;
}

/** Those of the candidates that the text does launch. */
export function readLaunchTargets(text: string, candidates: readonly LaunchCandidate[]): LaunchTarget[] {
  const lines = text.split("\n");
  const read = (line: number | undefined): string => lines[line ?? -1]?.slice(0, 200) ?? "";
  return [...groupBy(candidates, ({ form }) => form)].flatMap(([form, inForm]) => {
    const lineAt = lineCounter(text);
    let [index, lineStart] = [0, 0];
    const targets = inForm
      .toSorted((a, b) => a.start - b.start)
      .map(({ name, start }): LaunchTarget => {
        const at = lineAt(start);
        if (at !== index) [index, lineStart] = [at, text.lastIndexOf("\n", start) + 1];
        const sentence = readSentence(lines, index, start - lineStart, start - lineStart + name.length);
        return {
          name,
          line: index + 1,
          column: start - lineStart + 1,
          sentence,
          heading: read(findHeading(lines, index)),
          leadIn: STARTS_ITEM.test(sentence.before) ? read(findLeadIn(lines, index)) : "",
          above: lines
            .slice(Math.max(0, index - 4), index)
            .map((line) => line.slice(0, 200))
            .join("\n"),
        };
      });
    return targets.filter((target) => IS_LAUNCH[form](target) && !deniesLaunch(target.sentence));
  });
}
