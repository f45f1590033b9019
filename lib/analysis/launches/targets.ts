import { findHeading } from "@/lib/documents/markdown-lines";
import { memoize } from "@/lib/model/base/collections";
import { lineCounter } from "@/lib/model/base/text";
import type { LaunchSyntax } from "@/lib/model/scanning/launching";
import { readSentence } from "./context";
import { joinWords } from "./syntax";
import { deniesLaunch, ordersOutright, ordersUse, type Sentence } from "./wording";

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
}

const NAME = "[A-Za-z][\\w-]{1,80}(?::[\\w-]{1,80}){0,4}";
const COMPOUND = "[a-z][a-z\\d]{0,30}(?:[-:][a-z\\d]{1,30}){1,8}";
/** Found by the word "agent", which is rare, and read backwards from there. */
const IN_PROSE = new RegExp(
  `gent\\b(?!-)(?<=(?:\`@?(${NAME})\`|\\*\\*@?(${COMPOUND})\\*\\*|(?:the |@)(${COMPOUND})) (?:sub-?)?agent)`,
  "dg",
);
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
  const isOrdered = ({ name, sentence }: LaunchTarget): boolean =>
    !DESCRIBES.test(name) && (ordersOutright(sentence) || ordersUse(sentence));
  return [
    ...locate(frontmatter, inFrontmatter, false),
    ...locate(text, anywhere, false),
    ...locate(text, IN_PROSE, true).filter(isOrdered),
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
    return {
      name: text.slice(start, end),
      line: index + 1,
      column: start - lineStart + 1,
      sentence: readSentence(lines, index, start - lineStart, end - lineStart),
      heading: lines[findHeading(lines, index) ?? -1]?.slice(0, 200) ?? "",
      above: lines
        .slice(Math.max(0, index - 4), index)
        .map((line) => line.slice(0, 200))
        .join("\n"),
      isProse,
    };
  });
}
