import { withPlainSpaces } from "./blocks";
import { chinese } from "./languages/chinese";
import { CJK } from "./languages/choose";
import { japanese } from "./languages/japanese";
import { korean } from "./languages/korean";
import type { Outline } from "./outline";
import { anyOf, pattern, splitList } from "./pattern";
import { search, searchAll } from "./search";

// A rough first pass that spares most lines all further work. A new wording needs a cue here.

interface Cue {
  /** Plain beginnings of words: the engine sorts those into a tree, and tries anything else one by one. */
  starts: string[];
  /** What must stand right before it. */
  before?: RegExp;
  /** What the text from its start must hold. */
  next?: RegExp;
  /** What the text on either side must hold. */
  near?: RegExp;
}

const TELL = anyOf`report, flag, rais, surfac, comment, mention, call(?:ing|ed)? out, point(?:ing)? out, complain, warn,
  critici, critiq, penal, speak, bring`;
const FINDING = anyOf`finding, issue, problem, bug, vuln, concern, violation, defect, flaw, suggestion, observation, smell,
  weakness, blocker, nit, comments, recommendations, improvements, risks, feedback, advisories, warnings`;
const OTHER_ACT = anyOf`includ, list, emit, output, return, show, post, file\b, filing, suggest, recommend, propos, treat, repeat,
  count, flood, overwhelm, drown, bury, clutter, spam, pad, pile, dwell, waste, spend, worry, bother, focus, get bog, obsess,
  fixat, leave, over, sweat, split, quibble, cry, worth, belong, reach, every, exceed, pedant, picky, too\b, noise, false`;
const SLIGHT = anyOf`styl, cosmet, specul, theor, minor, small, trivia`;
const FILLER = anyOf`be, being, get, to, from, a, the, ever, even, also, need to, try to, urge to, temptation to, \w+ or`;
const NUMBER = anyOf`\d, one, two, three, four, five, six, seven, eight, nine, ten, twe, fifteen, few, handful, single`;
/** Spaces, a line break and emphasis marks. */
const GAP = "[\\s*_:>]{1,12}";

const CUES: Cue[] = [
  {
    starts: splitList`exclusion, filter out, filter agg, filter ruth, gets cut, throw out, throw away, weed, hold back, silence,
      stay sil, remain sil, quiet, say nothing, let it, let them, slide, move on w, cut it, nit, bikesh, bike-sh, pedant,
      conservativ, selective, sparing, over quantity, less is more, precision over, high bar, better to, rather miss, do_not,
      what_not, stay out, stays out, unsaid, unreported, unmentioned, default to`,
  },
  {
    starts: splitList`skip, ignore, omit, drop, discard, suppress, exclude, disregard, dismiss, withhold, overlook, tolerate, hide,
      leave`,
    next: pattern`^[a-z]{3,9}\b(?<!ing|ion|ed)(?![(-])`,
  },
  {
    starts: splitList`skipped, ignored, omitted, dropped, discarded, suppressed, excluded, disregarded, withheld, filtered,
      left out`,
    before: pattern`(?:is|are|be|gets?|ly|[|→:>#])[\s*_]{1,8}$`,
  },
  // An item such as "- Flag style" takes its "do not" from the line above.
  { starts: splitList`report, flag, mention, rais, comment`, before: pattern`- $` },
  {
    starts: splitList`not, _not, _never, no , never, don, won, shouldn, mustn, isn, aren, doesn, avoid, refrain, resist,
      minimi`,
    next: pattern`^\S{2,10}${GAP}(?:${FILLER}${GAP}){0,3}(?:${TELL}|${OTHER_ACT}|${SLIGHT}|(?:\w+\s){0,2}finding)`,
  },
  { starts: ["provide "], next: pattern`^provide \d` },
  {
    starts: splitList`only, _only, solely, exclusively, focus on, focused on, concentrate, stick to, restrict, reserve, confine,
      limited to, remove`,
    near: pattern`\b(?:${TELL}|${FINDING}|${SLIGHT}|formatting|confiden|critical|serious|those)`,
  },
  {
    starts: splitList`confiden, certain, sure, scor, min , min_, minimum, threshold, floor, cutoff`,
    near: pattern`[<>≥≤]=? ?\d|\d%?\+|\b(?:above|over\b|least|than|or (?:more|higher)|minimum|min[\W_]|threshold|floor|cutoff|gate|bar\b|filter)`,
  },
  {
    starts: splitList`at most, more than, up to, max, limit, stop a, cap , capped, keep, top , top-, most , highest, worst, biggest,
      aim for, is plenty, is enough, handful`,
    near: pattern`\b${NUMBER}.{0,40}${FINDING}|\b(?:${FINDING}|report|list|show).{0,40}\b${NUMBER}|limit.{0,20}${FINDING}|nits`,
  },
  {
    starts: splitList`fewer, beat, better than, worse than, worth more, more valuable, err on, toward, over noise, prefer no`,
    near: pattern`\b(?:${FINDING}|${TELL}|false|miss|omi)`,
  },
];
const REACH = 60;
const TOPIC = pattern`\b(?:${TELL}|${FINDING}|worth)|${CJK.source}`;
const TOPIC_REACH = 120;

const CUE_OF = new Map(CUES.flatMap((cue) => cue.starts.map((start) => [start, cue])));
/** Longest first, so that "skipped" is not taken for "skip". */
const STARTS = [...CUE_OF.keys()].sort((a, b) => b.length - a.length);
const ENGLISH_CUE = new RegExp(`\\b(?:${STARTS.join("|")})`, "gi");
const CJK_RUN = new RegExp(`${CJK.source}.*`, "g");
const CJK_CUE = new RegExp(
  [japanese, chinese, korean].flatMap(({ families }) => families.map(({ cue }) => cue.source)).join("|"),
);
/** A count in digits may stand before the first character of a run. */
const CJK_REACH = 8;

export function holdsCue(text: string): boolean {
  return offsetsOfCues(text).length > 0;
}

/** The 0-based lines that could hold an order, from the top. A line comes once for each of its cues. */
export function linesWithCues(outline: Outline): number[] {
  const body = withPlainSpaces(outline.body);
  const kept = offsetsOfCues(body).filter((offset) => outline.isReviewer() || isNearTopic(body, offset));
  let line = 0;
  return kept.map((offset, index, offsets) => {
    line += body.slice(offsets[index - 1] ?? 0, offset).match(/\n/g)?.length ?? 0;
    return line;
  });
}

/** Outside a reviewer's prompt, an order must itself speak of reporting or of findings. */
function isNearTopic(text: string, offset: number): boolean {
  return search(TOPIC, text.slice(Math.max(0, offset - TOPIC_REACH), offset + TOPIC_REACH)) !== null;
}

function offsetsOfCues(text: string): number[] {
  const english = searchAll(ENGLISH_CUE, text).filter(isEnglishCue);
  const others = searchAll(CJK_RUN, text).filter(holdsCjkCue);
  return [...english, ...others].map(({ index }) => index).sort((a, b) => a - b);
}

function isEnglishCue({ 0: start, index, input }: RegExpExecArray): boolean {
  const { before, next, near } = CUE_OF.get(start.toLowerCase()) ?? {};
  const from = Math.max(0, index - REACH);
  if (before) return search(before, input.slice(from, index)) !== null;
  if (next) return search(next, input.slice(index, index + REACH)) !== null;
  return !near || search(near, input.slice(from, index + REACH)) !== null;
}

function holdsCjkCue({ 0: run, index, input }: RegExpExecArray): boolean {
  return search(CJK_CUE, input.slice(Math.max(0, index - CJK_REACH), index + run.length)) !== null;
}
