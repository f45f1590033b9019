import { chinese } from "./languages/chinese";
import { CJK } from "./languages/choose";
import { japanese } from "./languages/japanese";
import { korean } from "./languages/korean";
import { anyOf, pattern } from "./pattern";
import { search } from "./search";

// Plain beginnings of words only: the engine sorts those into a tree, and tries anything else one by one.

/** Enough by themselves. */
const RARE = anyOf`skip, ignor, omit, drop, discard, suppress, exclusion, exclude, disregard, dismiss, withh, overlook,
  filter out, filtered, filter agg, filter ruth, gets cut, leave, left out, throw out, throw away, weed, hold back, silent, silence, quiet, say nothing, let it,
  let them, slide, less is more, hide, move on w, cut it, nit, bikesh, bike-sh, pedant, conservativ, selective, sparing, quantity, precision over, noise,
  false pos, false-pos, flag, do_not, what_not`;
/** Enough with a topic close by. */
const COMMON = anyOf`not, no , never, don, won, shouldn, mustn, isn, aren, avoid, refrain, resist, only, solely, exclusively,
  focus on, concentrate, stick to, limit, restrict, reserve, confine, confiden, certain, sure, scor, min , min\., minimum,
  threshold, floor, cutoff, high bar, at most, more than, remove, focused on, aim for, provide, up to, max, fewer, stop a, cap , capped, keep, top , top-, most , highest,
  worst, biggest, better t, rather, beat, err , worth more`;
const TOPIC = pattern`\b${anyOf`report, rais, surfac, comment, mention, call out, point out, complain, warn, critic, penal,
  speak, bring, finding, issue, problem, bug, vuln, concern, violation, defect, flaw, suggest, observation, smell, weakness,
  recommendations, improvements, risks, feedback, confiden, severity, minor, triv, styl, cosmetic, format, specul, theor,
  unless, critical, harsh, strict, high, doubt, unsure, uncertain, picky, low, serious, block, miss`}`;
const TOPIC_BEFORE = 50;
const TOPIC_AFTER = 80;

const CUE = new RegExp(`\\b(?:(${RARE})|${COMMON})|(${CJK.source})|- (?:report|mention|raise|comment)`, "gi");
const CJK_CUE = new RegExp(
  [japanese, chinese, korean].flatMap(({ families }) => families.map(({ cue }) => cue.source)).join("|"),
);

/** The 0-based lines that could hold an order. This one pass spares the others all further work. */
export function linesWithCues(body: string): number[] {
  const lines: number[] = [];
  let line = -1;
  let lineStart = 0;
  let lineEnd = 0;
  for (let cue = search(CUE, body); cue; cue = CUE.exec(body)) {
    const [, rare, cjk] = cue;
    if (!(rare || cjk || hasTopicNear(body, cue.index))) continue;
    while (lineEnd <= cue.index) {
      line++;
      lineStart = lineEnd;
      lineEnd = body.indexOf("\n", lineStart) + 1 || body.length;
    }
    if (!cjk || holdsCueAmongCjk(body.slice(lineStart, lineEnd))) lines.push(line);
    CUE.lastIndex = lineEnd;
  }
  return lines;
}

function hasTopicNear(body: string, at: number): boolean {
  return search(TOPIC, body.slice(Math.max(0, at - TOPIC_BEFORE), at + TOPIC_AFTER)) !== null;
}

function holdsCueAmongCjk(line: string): boolean {
  return search(CJK_CUE, line) !== null || search(TOPIC, line) !== null;
}
