import { anyOf } from "@/lib/analysis/patterns";
import { mapFences } from "@/lib/documents/markdown";
import { type BodyLine, findLines } from "@/lib/documents/markdown-lines";
import { groupBy, memoize } from "@/lib/model/base/collections";
import { fileLineOf, type Passage } from "@/lib/model/base/text";
import type { PathSpelling } from "./placed-body";
import {
  isExample,
  isHistory,
  isOptionalInContext,
  isPlaceholder,
  isRun,
  isWritten,
  mayBeAbsent,
  type Wording,
  wordingAround,
} from "./prose";

/** Something that a body names, at its first place in the file. */
export interface Mention {
  target: string;
  line: number;
  column: number;
}

export type MentionKind = "links" | "paths" | "agents" | "skills";

/** The first mention of each missing thing that a body counts on. */
export type MentionFinder = (body: Passage, kind: MentionKind, isMissing: (target: string) => boolean) => Mention[];

interface Found extends Mention, Wording, BodyLine {}

const LINK = /\[[^[\]]{0,300}\]\(<?([^\s()<>]{1,500})>?(?: +"[^"]{0,200}")?\)/g;
const CODE_SPAN = /``[^`].{0,500}?``|`[^`]{1,500}`/g;

/** Takes in the marks of placeholders and globs, so that such a path is dropped whole. */
const PATH_REST = /[\p{L}\p{N}_./@+{}<>[\]*?$%…-]{1,300}/u;
/** Chinese, Japanese and Korean go on after a path without a space. */
const TRAILING_WORDS = /(?<=\.[a-z]{1,4})\P{ASCII}.*|(?<=[a-z\d])[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}][^/]*$/u;

const everyOf = (...parts: RegExp[]): RegExp => new RegExp(anyOf(...parts), "g");
const NAME = "([a-z][a-z0-9:-]{1,100})";
const AGENT = everyOf(
  /subagent_type["']?\s?[=:]\s?["'`]([A-Za-z][\w:-]{1,100})["'`]/,
  new RegExp(`\\b(?:Task|Agent)\\(${NAME}\\)`),
  new RegExp(`\`${NAME}\` (?:sub-?)?agent\\b(?!-)`),
  new RegExp(`\\b(?:[Ss]ub-?agent|[Aa]gent):? \`${NAME}\``),
  new RegExp(`\\b(?:[Dd]elegate|[Hh]and off|[Ee]scalate) to (?:the )?\`${NAME}\`(?! skill)`),
  new RegExp(`@agent-${NAME}`),
);
const SKILL = everyOf(
  new RegExp(`\\bSkill\\((?:skill[=:] ?)?["']?${NAME}["']?\\)`),
  new RegExp(`\`${NAME}\` skill\\b`),
  new RegExp(`\\b[Ss]kill:? \`${NAME}\``),
);

/** Most bodies and lines name nothing, and are not searched further. Each part starts at a rare character, for speed. */
const MAY_MENTION = [
  /\((?<=(?:\]|Task|Agent|Skill)\()/,
  /`(?: (?:sub|agent|skill)|(?<=(?:gent|kill| to| the):? `))/,
  /_type|@agent-/,
];
const FOLDERS = "skills|hooks|rules|commands|agents|references";

/** Makes the finder of what a body names, for a host's way of writing paths. */
export function createMentionFinder(spelling: PathSpelling): MentionFinder {
  const folder = spelling.projectFolder.replaceAll(".", "\\.");
  const names = ["HOME", spelling.harnessVariable ?? [], spelling.projectVariable ?? []].flat().join("|");
  const variable = new RegExp(`\\$\\{?(?:${names})\\}?"?`);
  const anchor = `~|${variable.source}|(?:\\./)?${folder}|(?:\\.{1,2}/)?(?:${FOLDERS})`;
  const path = new RegExp(`(?<![\\w/.~}>\\]$-])(?:${anchor})/${PATH_REST.source}`, "gu");
  const mayMention = everyOf(new RegExp(`/(?<=(?:~|${folder}|${FOLDERS})/)`), variable, ...MAY_MENTION);

  const readCandidates = memoize((body: Passage): Record<MentionKind, Found[]> => {
    const lines = findLines(body.text, mayMention);
    const gather = (find: (line: BodyLine) => Found[]): Found[] =>
      lines.flatMap(find).filter(({ target }) => !isPlaceholder(target.replace(variable, "")));
    return {
      links: gather(linksIn),
      paths: gather((line) => pathsIn(line, path)),
      agents: gather((line) => namesIn(line, AGENT)),
      skills: gather((line) => namesIn(line, SKILL)),
    };
  });

  // Parsing costs more than looking a target up, so only a body with a missing one is parsed.
  return (body, kind, isMissing) => {
    const missing = [...groupBy(readCandidates(body)[kind], ({ target }) => target)].filter(
      ([target, found]) => isMissing(target) && found.some(isEarnest),
    );
    if (missing.length === 0) return [];
    const fences = mapFences(body.text);
    const isMeant = ({ line, text }: Found): boolean => {
      const fence = fences.get(line);
      return !fence || (kind !== "links" && isRun(text, fence.title));
    };
    const lines = body.text.split("\n");
    const excuses = (found: Found): boolean =>
      mayBeAbsent(found) ||
      isOptionalInContext(lines, found.line, found.column - 1 + found.target.length) ||
      (kind === "paths" && isWritten(found));
    return (
      missing
        .map(([, found]) => found.filter(isMeant))
        // One mention that excuses a target speaks for the others.
        .flatMap((meant) => (meant.some(excuses) ? [] : (meant.find(isEarnest) ?? [])))
        .map(({ target, line, column }) => ({ target, line: fileLineOf(body, line), column }))
    );
  };
}

function isEarnest(found: Found): boolean {
  return !isExample(found) && !isHistory(found);
}

function foundAt({ text, line }: BodyLine, target: string, start: number): Found {
  return { target, text, line, column: start + 1, ...wordingAround(text, start, start + target.length) };
}

function blanked(text: string, pattern: RegExp): string {
  return text.replace(pattern, (match) => " ".repeat(match.length));
}

/** `matchAll` copies its pattern, which is wasted on the many lines that hold no match. */
function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) === -1 ? [] : [...text.matchAll(pattern)];
}

function linksIn(line: BodyLine): Found[] {
  if (!line.text.includes("](")) return [];
  return matchesIn(blanked(line.text, CODE_SPAN), LINK).map(({ 0: whole, 1: target = "", index }) =>
    foundAt(line, target.replace(/[#?].*/, ""), index + whole.indexOf(target, whole.indexOf("]("))),
  );
}

function pathsIn(line: BodyLine, pattern: RegExp): Found[] {
  return matchesIn(blanked(line.text, LINK), pattern).map(({ 0: whole, index }) => {
    const withoutPunctuation = whole.replace(TRAILING_WORDS, "").replace(/(?<!\.)\.$|(?<=\w)\*\*\.?$/, "");
    return foundAt(line, withoutPunctuation.replace('"', ""), index);
  });
}

function namesIn(line: BodyLine, pattern: RegExp): Found[] {
  return matchesIn(line.text, pattern).map((match) => {
    const target = match.slice(1).find((group) => group !== undefined) ?? "";
    return foundAt(line, target, match.index + match[0].lastIndexOf(target));
  });
}
