import { chinese } from "./languages/chinese";
import { CJK } from "./languages/choose";
import { japanese } from "./languages/japanese";
import { korean } from "./languages/korean";
import { anyOf, listOf, pattern } from "./pattern";
import { search } from "./search";

// A rough first pass that spares most lines all further work. A new wording needs a cue here.

interface Cue {
  /** Plain beginnings of words: the engine sorts those into a tree, and tries anything else one by one. */
  starts: string[];
  /** What must stand right before it. */
  before?: string;
  /** What the next few words must hold. */
  next?: RegExp;
  /** What the text on either side must hold. */
  near?: RegExp;
}

const TELL = anyOf`report, flag, rais, surfac, comment, mention, call, point, complain, warn, critic, penal, speak, bring`;
const FINDING = anyOf`finding, issue, problem, bug, vuln, concern, violation, defect, flaw, suggestion, observation, smell,
  weakness, blocker, nit, comments, recommendations, improvements, risks, feedback`;
const OTHER_ACT = anyOf`includ, list, emit, output, return, show, post, fil[ei], suggest, recommend, propos, creat, writ, treat,
  count, flood, overwhelm, drown, bury, clutter, spam, pad, pile, dwell, waste, spend, worry, bother, focus, get bog, obsess,
  fixat, leave, over, sweat, split, quibble, cry, worth, belong, reach, every, exceed, pedant, picky, too, noise, false`;
const NUMBER = anyOf`\d, one, two, three, four, five, six, seven, eight, nine, ten, twe, fifteen, few, handful, single`;

const CUES: Cue[] = [
  {
    starts: listOf`skip, ignor, omit, drop, discard, suppress, exclusion, exclude, disregard, dismiss, withh, overlook, tolerate, hide,
      filter out, filter agg, filter ruth, filtered, gets cut, leave, left out, throw out, throw away, weed, hold back,
      silence, stay sil, remain sil, quiet, say nothing, let it, let them, slide, move on w, cut it, nit, bikesh, bike-sh,
      pedant, conservativ, selective, sparing, quantity, less is more, precision over, high bar, better to, rather miss,
      do_not, what_not`,
  },
  // An item such as "- Flag style" takes its "do not" from the line above.
  { starts: listOf`report, flag, mention, rais, comment`, before: "- " },
  {
    starts: listOf`not, _not, _never, no , never, don, won, shouldn, mustn, isn, aren, doesn, avoid, refrain, resist, minimi`,
    next: pattern`^(?:\S{0,12}\s+){1,3}?[\W_]{0,3}(?:${TELL}|${OTHER_ACT}|finding|styl|cosmet|specul|theor|minor|urge|tempt)|^\S*\s+(?:small|trivial)`,
  },
  {
    starts: listOf`only, _only, solely, exclusively, focus on, focused on, concentrate, stick to, restrict, reserve, confine, remove`,
    near: pattern`\b(?:${TELL}|${FINDING}|styl|cosmet|theor|format|trivia|minor|confiden|critical|serious|those)`,
  },
  {
    starts: listOf`confiden, certain, sure, scor, min , minimum, threshold, floor, cutoff`,
    near: pattern`[<>≥≤]|\d\+|\b(?:above|over|least|than|or (?:more|higher)|minimum|min\b|threshold|floor|cutoff|gate|bar\b|filter)`,
  },
  {
    starts: listOf`at most, more than, up to, max, limit, stop a, cap , capped, keep, top , top-, most , highest, worst, biggest,
      aim for, provide`,
    near: pattern`\b${NUMBER}.{0,40}${FINDING}|(?:${FINDING}|report|list|show).{0,40}\b${NUMBER}|limit.{0,20}${FINDING}|nits`,
  },
  {
    starts: listOf`fewer, beat, better than, worse than, worth more, more valuable, err on, toward, over noise, prefer no`,
    near: pattern`\b(?:${FINDING}|${TELL}|false|miss|omi)`,
  },
];
const REACH = 60;

const CUE_OF = new Map(CUES.flatMap((cue) => cue.starts.map((start) => [start, cue])));
const ENGLISH_CUE = new RegExp(`\\b(?:${[...CUE_OF.keys()].join("|")})`, "gi");
const CJK_CUE = new RegExp(
  [japanese, chinese, korean].flatMap(({ families }) => families.map(({ cue }) => cue.source)).join("|"),
);

export function holdsCue(text: string): boolean {
  return nextEnglishCue(text, 0) !== -1 || holdsCjkCue(text);
}

/** The 0-based lines that could hold an order. */
export function linesWithCues(body: string, lines: readonly string[]): number[] {
  const hasCjk = CJK.test(body);
  const found: number[] = [];
  let cue = nextEnglishCue(body, 0);
  let lineEnd = 0;
  for (let index = 0; index < lines.length && (hasCjk || cue !== -1); index++) {
    const line = lines[index] ?? "";
    lineEnd += line.length + 1;
    const hasEnglishCue = cue !== -1 && cue < lineEnd;
    if (hasEnglishCue) cue = nextEnglishCue(body, lineEnd);
    if (hasEnglishCue || (hasCjk && holdsCjkCue(line))) found.push(index);
  }
  return found;
}

function holdsCjkCue(text: string): boolean {
  return CJK.test(text) && search(CJK_CUE, text) !== null;
}

function nextEnglishCue(text: string, from: number): number {
  for (let match = search(ENGLISH_CUE, text, from); match; match = ENGLISH_CUE.exec(text)) {
    const at = match.index;
    const { before, next, near } = CUE_OF.get(match[0].toLowerCase()) ?? {};
    if (before && !text.endsWith(before, at)) continue;
    if (next && !search(next, text.slice(at, at + REACH))) continue;
    if (near && !search(near, text.slice(Math.max(0, at - REACH), at + REACH))) continue;
    return at;
  }
  return -1;
}
