import { memoize } from "@/lib/model/collections";
import { fileLineOf, type Passage } from "@/lib/model/text";
import { type BodyLine, bodyLinesOf, isHedged, isPlaceholder, wordsAround } from "./prose";

/** Something that a body names, at its first place in the file. */
export interface Mention {
  target: string;
  line: number;
  column: number;
}

export interface Mentions {
  links: Mention[];
  paths: Mention[];
  agents: Mention[];
  skills: Mention[];
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"), "g");
}

const LINK = /\[[^[\]]{0,300}\]\(<?([^\s()<>]{1,500})>?(?: +"[^"]{0,200}")?\)/g;
const CODE_SPAN = /``[^`].{0,500}?``|`[^`]{1,500}`/g;

const ANCHOR = /(?:~|\$\{?(?:HOME|CLAUDE_PLUGIN_ROOT|CLAUDE_PROJECT_DIR)\}?"?|(?:\.\/)?\.claude)\//;
const HARNESS_FOLDER = /(?:\.{1,2}\/)?(?:skills|hooks|rules|commands|agents)\//;
/** Takes in the marks of placeholders and globs, so that such a path is dropped whole. */
const PATH_REST = /[\p{L}\p{N}_./@+{}<>[\]*?$%…-]{1,300}/u;
const PATH = new RegExp(`(?<![\\w/.~}>\\]$-])(?:${ANCHOR.source}|${HARNESS_FOLDER.source})${PATH_REST.source}`, "gu");

const WRITTEN_BEFORE = /\b(writ(e|es|ing|ten)|sav(e|es|ed|ing)|creat(e|es|ed|ing)|append(s|ed)?|stor(e|es|ed)|logged|log to|record(s|ed)?|output|generate[sd]?|produces?|persist(s|ed)?|install(s|ed)?|mkdir|touch|tee)\b|\s>>? ?["']?$|保存|写入|创建|生成|输出|저장|생성/i;
const WRITTEN_AFTER = /^[`"' ]*(に|へ|を|에|로|를|을).{0,20}(保存|書[きく込]|作成|生成|出力|追記|記録|저장|생성|기록)/;

const NAME = "([A-Za-z][\\w:-]{1,100})";
const LOWER_NAME = "([a-z][a-z0-9:-]{1,100})";
const named = (template: string): RegExp => new RegExp(template.replace("NAME", NAME).replace("slug", LOWER_NAME));
const AGENT = anyOf(
  named("subagent_type[\"']?\\s?[=:]\\s?[\"'`]NAME[\"'`]"),
  named("\\b(?:Task|Agent)\\(slug\\)"),
  named("(?:`|\\*\\*)slug(?:`|\\*\\*) (?:sub-?)?agent\\b(?![-'])"),
  named("\\b(?:[Ss]ub-?agent|[Aa]gent):? `slug`"),
  named("\\b(?:[Dd]elegate|[Hh]and off|[Ee]scalate) to (?:the )?`slug`(?! skill)"),
  named("@agent-slug"),
);
const SKILL = anyOf(named("\\bSkill\\((?:skill[=:] ?)?[\"']?slug[\"']?\\)"), named("`slug` skill\\b"), named("\\b[Ss]kill:? `slug`"));

/** Most bodies and most lines name nothing, and are not searched further. */
const MAY_MENTION = /\]\(|[~}]\/|\$(HOME|CLAUDE_)|\.claude\/|(skills|hooks|rules|commands|agents)\/|subagent_type|(Task|Agent|Skill)\(|[`*] (sub-?)?(agent|skill)|(gent|kill|to|the):? `|@agent-/;

export const mentionsIn = memoize((body: Passage): Mentions => {
  const lines = MAY_MENTION.test(body.text) ? bodyLinesOf(body.text).filter(({ text }) => MAY_MENTION.test(text)) : [];
  const ofKinds = (...kinds: BodyLine["kind"][]): BodyLine[] => lines.filter(({ kind }) => kinds.includes(kind));
  const placed = (found: Found[]): Mention[] => firstOfEach(found).map(({ target, line, column }) => ({ target, line: fileLineOf(body, line), column }));
  return {
    links: placed(ofKinds("prose").flatMap(linksIn)),
    paths: placed(ofKinds("prose", "code").flatMap(pathsIn)),
    agents: placed(ofKinds("prose", "code").flatMap((line) => namesIn(line, AGENT))),
    skills: placed(ofKinds("prose", "code").flatMap((line) => namesIn(line, SKILL))),
  };
});

interface Found extends Mention {
  /** The body itself allows that it is not there, or has it made. That holds for its other mentions too. */
  isExcused: boolean;
}

function firstOfEach(found: readonly Found[]): Found[] {
  const seen = new Set(found.filter(({ isExcused }) => isExcused).map(({ target }) => target));
  return found.filter(({ target }) => !isPlaceholder(target) && !seen.has(target) && seen.add(target));
}

function blanked(text: string, pattern: RegExp): string {
  return text.replace(pattern, (match) => " ".repeat(match.length));
}

function linksIn({ text, line }: BodyLine): Found[] {
  return [...blanked(text, CODE_SPAN).matchAll(LINK)].map(({ 0: whole, 1: target = "", index }) => ({
    target: target.replace(/[#?].*/, ""),
    line,
    column: index + whole.lastIndexOf(target) + 1,
    isExcused: isHedged({ ...wordsAround(text, index, index + whole.length), after: "" }),
  }));
}

function pathsIn({ text, line }: BodyLine): Found[] {
  return [...blanked(text, LINK).matchAll(PATH)].map(({ 0: whole, index }) => {
    // Korean and Japanese attach their particles to the word before.
    const target = whole.replace(/(?<=\.[a-z]{1,4})[^\p{ASCII}].*/u, "").replace(/(?<!\.)\.$|\*\*$/, "").replace('"', "");
    const around = wordsAround(text, index, index + target.length);
    return { target, line, column: index + 1, isExcused: isHedged(around) || WRITTEN_BEFORE.test(around.before) || WRITTEN_AFTER.test(around.after) };
  });
}

function namesIn({ text, line }: BodyLine, pattern: RegExp): Found[] {
  return [...text.matchAll(pattern)].map((match) => {
    const target = match.slice(1).find((group) => group !== undefined) ?? "";
    const isExcused = isHedged(wordsAround(text, match.index, match.index + match[0].length));
    return { target, line, column: match.index + match[0].lastIndexOf(target) + 1, isExcused };
  });
}
