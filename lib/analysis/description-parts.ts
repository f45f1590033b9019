import { countWords } from "@/lib/model/base/text";
import { WHEN } from "./description";
import { isBoast, isHarmless, isList, LIMIT, listsSkills, listsTerms } from "./description-spare";
import { splitSentences, WHEN_NOT } from "./sentences";
import { tokenize } from "./terms";

export type Role = "what" | "when" | "when-not" | "limit" | "condition" | "elaboration" | "skills" | "boast" | "detail";

/** A sentence of a description, or a clause that its sentence can do without. */
export interface Part {
  /** The sentence's number, and after a dot the clause's. */
  id: string;
  /** For a clause: the id of its sentence. */
  within: string | null;
  /** A sentence's text shows "…" for each of its clauses. */
  text: string;
  role: Role;
  isKept: boolean;
  start: number;
  end: number;
}

const KEPT: readonly Role[] = ["what", "when", "when-not", "limit", "condition", "elaboration", "detail"];
/** A first sentence this short is a title, and the next one says what the agent does. */
const TITLE_WORDS = 6;

const FINISHED = /[.!?。！？]["'”’)）」*]{0,2}\s*$/;
const BULLET = /^\s*\n\s*(?:[-*•]|\d{1,2}[.)])\s/;
const ENDING = /[.!?。！？]?\s*$/;
const ALSO_WHEN =
  /\b(?:when(?:ever)?|proactively|trigger\w*|use (?:it |this (?:agent )?)?(?:for|to|on))\b|^(?:use|invoke|call)\b/i;
const LISTS_USES = /^(?:use|invoke)(?: it| this agent)? (?:for|to|when you need)\b/i;
const INSISTS = /\b(?:proactively|must be used|immediately|automatically|triggers?|after|before)\b/i;
/** Requests in a user's words, or a bracket of product names: both steer the choice of an agent. */
const QUOTES_OR_NAMES = /["“「]|^ ?\([A-Z.][^,]*, [A-Z.]/;
const IS_OPEN_ENDED = /^\s*[(（—–]/;
/** Words that would leave a head such as "Expert developer" saying nothing. */
const SAYS_NOTHING =
  /^(?:an?|the|you|are|expert|senior|elite|speciali[sz]\w+|agent|developer|engineer|assistant|software)$/;

/** Each matches a clause that can be cut out whole, leaving a sound sentence. The first to claim some text has it. */
const CLAUSES: [Role, RegExp][] = [
  [
    "boast",
    // Only before a software trade: in "Expert witness" and "Senior care" the word is the subject.
    /^(?:Expert|Senior|Elite|Seasoned|World-class|Speciali[sz]ed) (?=agent \S|(?:(?!Systems? )[A-Z.]\S* |software |(?:back|front)-?end )?(?:code review(?:er)?|developer|engineer|programmer|architect)\b)/g,
  ],
  ["boast", /(?<=^(?:use|invoke)) this agent(?= (?:when(?:ever)?|for|to|after|before|proactively)\b)/gi],
  [
    "boast",
    /(?<=\w)(?<!\b(?:[Aa]n?|and|or|more|most|is|are|be)) (?:comprehensive(?= (?:documentation|analysis|tests?|testing|reviews?|reports?|research|plans?)\b)|cutting-edge|state-of-the-art|world-class)(?= (?!and\b|or\b)\w)/g,
  ],
  [
    "skills",
    /,? (?:speciali[sz]ing in|mastering|with (?:deep )?(?:expertise|mastery) (?:in|of)|(?:with (?:a )?)?(?:focus(?:ing|ed)?|emphasis) on) [^:;—\n]+$/gi,
  ],
  ["skills", / — [^—\n]+ —(?= (?!not\b|but\b))| ?[(（][^()（）]+[)）]/g],
  ["skills", /,? (?:including|covering|such as|ranging from) [^:;—\n]+$| [—–] [^—\n]+$/gi],
  [
    "boast",
    /(?<=(?:\S+ ){7}\S+)(?<!\b(?:needs?|wants?|how|ways?|or|and|you|asks?|used?)),? (?:to (?:ensure|maximi[sz]e|accelerate|improve|achieve|drive)|for (?:maximum|optimal)) [^,:;—\n]+$/gi,
  ],
  ["detail", /,? (?:requiring|that requires?|especially|particularly) [^:;—\n]+$/gi],
];

/**
 * A description without examples, as parts in reading order. Those kept say what the agent does, when to use it and
 * when not. `name` guards its subject: the last part that names it is never dropped.
 */
export function splitDescription(description: string, name: string): Part[] {
  const parts: Part[] = [];
  let start = 0;
  for (const [index, whole] of joinSentences(description).entries()) {
    const text = whole.trim();
    const at = start + whole.indexOf(text);
    start += whole.length;
    if (text === "") continue;
    const role = findRole(text, parts);
    const clauses = role === "when-not" || role === "limit" ? [] : findClauses(text, at, String(index), role);
    const sentence = {
      id: String(index),
      within: null,
      role,
      isKept: KEPT.includes(role),
      start: at,
      end: at + text.length,
    };
    const tails = clauses.filter((clause) => clause.start > at);
    parts.push(
      { ...sentence, text: cut(description, sentence, clauses, (clause) => (tails.includes(clause) ? " …" : "… ")) },
      ...clauses,
    );
  }
  if (parts.every(({ isKept }) => isKept)) dropElaborations(parts);
  keepSubject(parts, name, description);
  return parts;
}

/** A wrapped line, a bracket and a list each stay with the sentence that they belong to. */
function joinSentences(description: string): string[] {
  const sentences: string[] = [];
  for (const piece of splitSentences(description)) {
    const last = sentences.at(-1);
    if (last !== undefined && carriesOn(last, piece)) sentences[sentences.length - 1] += piece;
    else sentences.push(piece);
  }
  return sentences;
}

function carriesOn(last: string, piece: string): boolean {
  const count = (marks: RegExp): number => last.match(marks)?.length ?? 0;
  const isOpen = count(/[(（「“]/g) > count(/[)）」”]/g) || count(/"/g) % 2 === 1;
  if (isOpen || BULLET.test(piece) || /^\s+[a-z]+ /.test(piece) || /\s\d{1,2}\.$/.test(last)) return true;
  return (
    !FINISHED.test(last) && !/^\n\s*\n|^\s*$/.test(piece) && !/\n\s*$/.test(last) && !/\n\s*[-*•] [^\n]*$/.test(last)
  );
}

function findRole(text: string, earlier: readonly Part[]): Role {
  const sentences = earlier.filter(({ within }) => within === null);
  const opening = text.split("\n", 1)[0] ?? "";
  if (WHEN_NOT.test(text)) return "when-not";
  if (WHEN.test(opening) || ALSO_WHEN.test(opening)) {
    const repeats =
      sentences.some(({ role }) => role === "when") && isList(text) && LISTS_USES.test(text) && !INSISTS.test(text);
    return repeats && isHarmless(text) ? "skills" : "when";
  }
  if (sentences.length === 0) return "what";
  if (LIMIT.test(text)) return "limit";
  if (isBoast(text)) return "boast";
  const [first] = sentences;
  // "Use after each commit" has not said what for.
  if (first && INSISTS.test(first.text) && sentences.every(({ role }) => role === "when")) return "what";
  if (sentences.length === 1 && first && isTitle(first.text)) return "elaboration";
  return listsSkills(text) ? "skills" : "detail";
}

function isTitle(text: string): boolean {
  return countWords(text.replaceAll("…", "")) <= TITLE_WORDS && text.length < 60 && !text.endsWith("….");
}

function findClauses(sentence: string, offset: number, within: string, host: Role): Part[] {
  const body = sentence.replace(ENDING, "");
  const found: Omit<Part, "id">[] = [];
  for (const [usual, pattern] of CLAUSES) {
    for (const { 0: text, index } of body.matchAll(pattern)) {
      const [start, end] = [offset + index, offset + index + text.length];
      if (found.some((other) => other.start < end && start < other.end) || !isBalanced(text)) continue;
      if (usual === "boast" && !isHarmless(text)) continue;
      const role =
        usual === "boast" ? usual : findRoleOfAside(text, body.slice(0, index), usual === "skills" && host !== "when");
      if (role)
        found.push({ within, text: text.replace(/^[,\s]+|\s+$/g, ""), role, isKept: KEPT.includes(role), start, end });
    }
  }
  return found.sort((a, b) => a.start - b.start).map((part, index) => ({ ...part, id: `${within}.${index}` }));
}

function isBalanced(text: string): boolean {
  return text.split(/[(（]/).length === text.split(/[)）]/).length && text.split('"').length % 2 === 1;
}

/** Null for a short aside, which is not worth a tick. In a "when", a list still says which requests are meant. */
function findRoleOfAside(text: string, head: string, mayListSkills: boolean): Role | null {
  if (!isList(text) && countWords(text) < TITLE_WORDS) return null;
  const headSaysEnough = tokenize(head).filter((word) => !SAYS_NOTHING.test(word)).length >= 2;
  if (!isHarmless(text) || ALSO_WHEN.test(text) || QUOTES_OR_NAMES.test(text) || !headSaysEnough) return "condition";
  if (IS_OPEN_ENDED.test(text) ? !listsTerms(text) : !isList(text) && !mayListSkills) return "detail";
  return isList(text) && mayListSkills ? "skills" : "elaboration";
}

/** The last resort, for a description without a boast or a list. A title needs its next sentence, or else a "when". */
function dropElaborations(parts: readonly Part[]): void {
  const saysWhen = parts.some(({ role }) => role === "when");
  for (const part of parts)
    if (part.role === "elaboration" && (part.within !== null || (saysWhen && listsSkills(part.text))))
      part.isKept = false;
}

function keepSubject(parts: Part[], name: string, description: string): void {
  for (const word of tokenize(name).filter((each) => !SAYS_NOTHING.test(each))) {
    const stem = word.slice(0, 4);
    const names = (text: string): boolean => tokenize(text).some((each) => each.startsWith(stem));
    const kept = parts.filter(({ isKept }) => isKept);
    if (names(joinParts(description, parts, kept))) continue;
    const holder = parts.find((part) => part.within !== null && !part.isKept && names(part.text));
    if (holder) Object.assign(holder, { role: "what", isKept: true });
  }
}

/** The description with only the parts that are `kept`. A clause goes with its sentence. */
export function joinParts(description: string, parts: readonly Part[], kept: readonly Part[]): string {
  const sentences = kept.filter(({ within }) => within === null);
  const pieces = sentences.map((sentence, index) => {
    const dropped = parts.filter((part) => part.within === sentence.id && !kept.includes(part));
    const text = cut(description, sentence, dropped, () => "");
    const gap = index === 0 ? "" : (/\s*$/.exec(description.slice(0, sentence.start))?.[0] ?? "");
    return (
      gap +
      (dropped[0]?.start === sentence.start ? text.replace(/^[a-z](?![A-Z])/, (letter) => letter.toUpperCase()) : text)
    );
  });
  return pieces.join("");
}

function cut(
  text: string,
  { start, end }: Pick<Part, "start" | "end">,
  clauses: readonly Part[],
  fill: (clause: Part) => string,
): string {
  const heads = clauses.map(
    (clause, index) => text.slice(clauses[index - 1]?.end ?? start, clause.start) + fill(clause),
  );
  return heads.join("") + text.slice(clauses.at(-1)?.end ?? start, end);
}
