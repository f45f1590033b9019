import { memoize } from "@/lib/model/base/collections";
import { fileLineOf, type Passage } from "@/lib/model/base/text";
import type { PathSpelling } from "./places";
import {
  anyOf,
  type BodyLine,
  findLines,
  isExample,
  isPlaceholder,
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

export type Mentions = Record<"links" | "paths" | "agents" | "skills", Mention[]>;

interface Found extends Mention, Wording {}

const LINK = /\[[^[\]]{0,300}\]\(<?([^\s()<>]{1,500})>?(?: +"[^"]{0,200}")?\)/g;
const CODE_SPAN = /``[^`].{0,500}?``|`[^`]{1,500}`/g;

/** Takes in the marks of placeholders and globs, so that such a path is dropped whole. */
const PATH_REST = /[\p{L}\p{N}_./@+{}<>[\]*?$%…-]{1,300}/u;
/** Chinese, Japanese and Korean go on after a path without a space. */
const TRAILING_WORDS = /(?<=\.[a-z]{1,4})\P{ASCII}.*|(?<=[a-z\d])[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}][^/]*$/u;

const NAME = "([a-z][a-z0-9:-]{1,100})";
const AGENT = anyOf("g", [
  /subagent_type["']?\s?[=:]\s?["'`]([A-Za-z][\w:-]{1,100})["'`]/,
  new RegExp(`\\b(?:Task|Agent)\\(${NAME}\\)`),
  new RegExp(`\`${NAME}\` (?:sub-?)?agent\\b(?!-)`),
  new RegExp(`\\b(?:[Ss]ub-?agent|[Aa]gent):? \`${NAME}\``),
  new RegExp(`\\b(?:[Dd]elegate|[Hh]and off|[Ee]scalate) to (?:the )?\`${NAME}\`(?! skill)`),
  new RegExp(`@agent-${NAME}`),
]);
const SKILL = anyOf("g", [
  new RegExp(`\\bSkill\\((?:skill[=:] ?)?["']?${NAME}["']?\\)`),
  new RegExp(`\`${NAME}\` skill\\b`),
  new RegExp(`\\b[Ss]kill:? \`${NAME}\``),
]);

/** Most bodies and lines name nothing, and are not searched further. Each part starts at a rare character, for speed. */
const MAY_MENTION = [
  /\((?<=(?:\]|Task|Agent|Skill)\()/,
  /`(?: (?:sub|agent|skill)|(?<=(?:gent|kill| to| the):? `))/,
  /_type|@agent-/,
];
const FOLDERS = "skills|hooks|rules|commands|agents|references";

/** Makes the reader of what a body names, for a host's way of writing paths. */
export function createMentionReader(spelling: PathSpelling): (body: Passage) => Mentions {
  const folder = spelling.projectFolder.replaceAll(".", "\\.");
  const names = ["HOME", spelling.harnessVariable ?? [], spelling.projectVariable ?? []].flat().join("|");
  const variable = new RegExp(`\\$\\{?(?:${names})\\}?"?`);
  const anchor = `~|${variable.source}|(?:\\./)?${folder}|(?:\\.{1,2}/)?(?:${FOLDERS})`;
  const path = new RegExp(`(?<![\\w/.~}>\\]$-])(?:${anchor})/${PATH_REST.source}`, "gu");
  const mayMention = anyOf("g", [new RegExp(`/(?<=(?:~|${folder}|${FOLDERS})/)`), variable, ...MAY_MENTION]);

  return memoize((body: Passage) => {
    const meant = findLines(body.text, mayMention).filter(({ kind }) => kind !== "sample");
    const gather = (find: (line: BodyLine) => Found[], excuses: (found: Found) => boolean): Mention[] =>
      relied(body, meant.flatMap(find), excuses).filter(({ target }) => !isPlaceholder(target.replace(variable, "")));
    return {
      links: gather(linksIn, () => false),
      paths: gather(
        (line) => pathsIn(line, path),
        (found) => mayBeAbsent(found) || isWritten(found),
      ),
      agents: gather((line) => namesIn(line, AGENT), mayBeAbsent),
      skills: gather((line) => namesIn(line, SKILL), mayBeAbsent),
    };
  });
}

/** The first mention of each thing that the body counts on. One mention that `excuses` it speaks for the others. */
function relied(body: Passage, found: readonly Found[], excuses: (found: Found) => boolean): Mention[] {
  const settled = new Set(found.filter(excuses).map(({ target }) => target));
  const mentions: Mention[] = [];
  for (const each of found) {
    const { target, line, column } = each;
    if (settled.has(target) || isExample(each)) continue;
    settled.add(target);
    mentions.push({ target, line: fileLineOf(body, line), column });
  }
  return mentions;
}

function foundAt({ text, line }: BodyLine, target: string, start: number): Found {
  return { target, line, column: start + 1, ...wordingAround(text, start, start + target.length) };
}

function blanked(text: string, pattern: RegExp): string {
  return text.replace(pattern, (match) => " ".repeat(match.length));
}

/** `matchAll` copies its pattern, which is wasted on the many lines that hold no match. */
function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) === -1 ? [] : [...text.matchAll(pattern)];
}

function linksIn(line: BodyLine): Found[] {
  if (line.kind !== "prose" || !line.text.includes("](")) return [];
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
