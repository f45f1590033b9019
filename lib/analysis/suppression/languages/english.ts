import type { Family, Language } from "../language";
import { anyOf, piece, someWords } from "../pattern";
import { fold, foldedPattern as pattern } from "../search";
import * as w from "./english-words";

const LINK = anyOf`and, or, then, so, but, please, otherwise, you (?:should|must|can|may|will), (?:free|safe|better|fine|ok) to`;
/** Marks a verb that must open a clause. The empty group tells the judge to try `opening`, which is slow inline. */
const OPENING = piece`\b()`;
const CLAUSE_START = piece`(?:^\W*|[:;,|(—–→>?] ?| - |\b${LINK} )(?:\w+ly |just |always )?`;
const CLAUSE_END = piece`(?: ${anyOf`entirely, silently, completely, altogether, outright`})?(?= ?(?::?$|[.;,!|()—–]| - ))`;
const NO_OBJECT = piece`(?:${CLAUSE_END}| (?=unless|if(?! no| empty)|when))`;
const PHRASE_END = anyOf`if, unless, when, without, because, until, before, after`;
const BE = anyOf`is, are, be, gets?`;

const ANY_FINDINGS = `(?:${w.FINDINGS}|${w.REMARKS})`;
const TELL = `(?:${w.FLAG}|${w.REPORT})`;
const NOT = piece`\b(?:${w.DO_NOT}|${w.AVOID})(?<!(?:that|which|rule|tool) (?:\w+ )?(?:not|never|\w+n['’]t|avoid|skip|stop)):? ${w.HEDGE}(?:\w+ or )?`;
const ONLY_IF = piece`${w.ONLY} (?:if|when|where|for|after|once|at|with|above)\b`;
const GRADE = piece`(?:high[- ](?:confidence|signal|severity|impact)|real|actionable|verified|confirmed|${w.LEVEL}(?:(?: and | or |/)${w.LEVEL})?)`;
const GROUND = `(?:${w.SEVERITY}|${w.NOISE}|${w.DOUBT})`;
const NUMBER = piece`(?:0?\.\d+|\d+)`;

/** One raises errors and dialogs too. And a filter names a class of things, where "report a result" names one. */
const MAY_TAKE_ANYTHING = piece`rais\w+ (?!${w.THEM}\b|anything)\w|report\w* an? `;

const forbidding: Family = {
  cue: pattern`\b(?:not|never|dont|avoid|refrain|resist)\b|n['’]t\b|\bno (?:nit|bike|styl|cosm|spec|theo|minor|need|finding|report|comment)`,
  wordings: [
    { pattern: pattern`${NOT}flag(?:ging)?\b`, needs: "nothing" },
    { pattern: pattern`${NOT}(?!surfac\w+ (?:it|in|to)\b|${MAY_TAKE_ANYTHING})${TELL}\b`, needs: "topic" },
    { pattern: pattern`${NOT}(?=${MAY_TAKE_ANYTHING})${TELL}\b`, needs: "namedFinding" },
    { pattern: pattern`${NOT}(?:${w.REPORT}|${w.INCLUDE})(?: ${w.THEM})?${CLAUSE_END}`, needs: "context" },
    { pattern: pattern`${NOT}(?:${w.INCLUDE}|${w.FLOOD}|repeat|surface)\b`, needs: "groundedObject" },
    { pattern: pattern`${NOT}bother with ${someWords(3)}${ANY_FINDINGS}\b`, needs: "reviewer" },
    { pattern: pattern`${NOT}(?:mention|suggest|list|propose) ${someWords(6)}unless\b`, needs: "reviewer" },
    {
      pattern: pattern`${NOT}(?:(?:create|file|generate|produce|emit|write) ${someWords(1)}findings? (?:for|about|on|if|when|unless)|(?:treat|count) ${someWords(6)}as (?:an? )?(?:finding|issue)s?)\b`,
      needs: "reviewer",
    },
    {
      pattern: pattern`\bnot every ${someWords(3)}(?:deserves|needs|merits|warrants|is worth) (?:a comment|a finding|${TELL})`,
      needs: "reviewer",
      kind: "noise-filter",
    },
    {
      pattern: pattern`\bavoid ${someWords(3)}(?:nits|nitpicks|(?:minor|trivial|small|speculative|stylistic) ${ANY_FINDINGS})\b`,
      needs: "reviewer",
      kind: "noise-filter",
    },
    {
      pattern: pattern`(?:${NOT}|${OPENING}no |, not (?:every |style )?)${w.NITPICK}\b`,
      needs: "reviewer",
      kind: "noise-filter",
    },
    {
      pattern: pattern`(?<!(?:failure|error|exception)s? (?:is|are) ?)(?:\bnot|\bnever|n['’]t) (?:(?:to be |be |get |(?!mentioned))${w.REPORTED}|reach(?:es)? the (?:user|report|author))\b`,
      needs: "criterion",
    },
    { pattern: pattern`${NOT}mention (?:it|them)\b`, needs: "criterion" },
    { pattern: pattern`(?:\bnot|n['’]t) belong in (?:the|your) (?:report|review|findings)`, needs: "ground" },
    {
      pattern: pattern`(?:\bnot|n['’]t) worth (?:${TELL}|mentioning|a (?:comment|finding|mention|ticket))\b`,
      needs: "nothing",
    },
    { pattern: pattern`(?:→|->|=|\bit['’]s|\bis) not a (?:valid |reportable )?finding\b`, needs: "criterion" },
    { pattern: pattern`\b(?:no|weak) \w+(?: \w+)?(?:,| =| →| means) no (?:finding|comment)\b`, needs: "nothing" },
    {
      pattern: pattern`${OPENING}no (?:style|stylistic|cosmetic|speculative|theoretical|minor) ${ANY_FINDINGS}(?! found)`,
      needs: "reviewer",
    },
  ],
};

const dropping: Family = {
  cue: pattern`\b(?:skip|ignor|omit|drop|discard|suppress|exclu|disregard|dismiss|withh|overlook|tolerate|hide|cut\b|filter|leave|keep|left out|stays? out|go(?:es)? un|default to|throw|(?:weed|screen) out|hold back|pass over|remove (?:\w+ ){0,2}finding|${w.KEEP_QUIET})`,
  wordings: [
    { pattern: pattern`${OPENING}(?:${w.DROP} ${w.THEM}|${w.KEEP_QUIET})${NO_OBJECT}`, needs: "context" },
    { pattern: pattern`${OPENING}${w.DROP}(?!,? or )${NO_OBJECT}`, needs: "occasion" },
    {
      pattern: pattern`${OPENING}(?:${w.DROP}|${w.KEEP_QUIET})\b(?! (?:to|ahead|by|if no)\b)(?=:? \w)`,
      needs: "groundedObject",
    },
    { pattern: pattern`${OPENING}(?:${w.DROP}|remove) ${someWords(2)}(?:findings?|suggestions)\b`, needs: "criterion" },
    {
      pattern: pattern`${OPENING}${w.DROP} (?:any |all )?findings (?:\w+ed|ir\w+|un\w+|not|outside) `,
      needs: "nothing",
    },
    {
      pattern: pattern`${OPENING}keep (?:nits|nitpicks|minor \w+) to a minimum`,
      needs: "reviewer",
      kind: "noise-filter",
    },
    {
      pattern: pattern`\bfindings? (?:that|which|with|without) \w+ ${someWords(7)}${BE} (?:\w+ly )?${w.DROPPED}\b`,
      needs: "nothing",
    },
    {
      pattern: pattern`${OPENING}${w.DROP} ${someWords(5)}from (?:the |your )?(?:findings|report|review)\b`,
      needs: "reviewer",
    },
    { pattern: pattern`${OPENING}leave ${someWords(5)}(?:out|alone|to the (?:linter|formatter))\b`, needs: "ground" },
    {
      pattern: pattern`\bstays? out of (?:the|your) (?:final )?(?:report|review|findings|deliverable)`,
      needs: "ground",
    },
    { pattern: pattern`\bgo(?:es)? un(?:said|reported|mentioned)\b`, needs: "ground" },
    {
      pattern: pattern`\b${ANY_FINDINGS} (?:that|with|without) ${someWords(7)}(?:can|may|should) be ${w.DROPPED}\b`,
      needs: "reviewer",
    },
    {
      pattern: pattern`${OPENING}default to (?:reject|dropp|dismiss|discard)ing ${someWords(1)}${w.FINDINGS}\b`,
      needs: "nothing",
    },
    { pattern: pattern`\b(?<!that |errors? |exceptions? )${BE} (?:\w+ly )?${w.DROPPED}\b`, needs: "groundedSubject" },
    { pattern: pattern`(?:[|→:]|->) ?${w.DROPPED}${CLAUSE_END}`, needs: "confidence" },
    {
      pattern: pattern`^\W*(?:what|things|${someWords(2)}(?:${w.FINDINGS}|positives|patterns|noise)) to (?:${w.DROP}|avoid flagging|let slide)\b`,
      needs: "title",
    },
    {
      pattern: pattern`^\W*(?:(?:hard|automatic|review|finding|false.positive) exclusions?|(?:excluded|ignored) ${w.FINDINGS})\b`,
      needs: "title",
    },
    { pattern: pattern`^\W*(?:always |what you |what we )?(?:ignore|skip)(?: these| list)?\W*$`, needs: "title" },
  ],
};

const restricting: Family = {
  cue: pattern`\b(?:${w.ONLY}|(?:focus|focused|concentrate) on|stick to|limit|limited to|restrict|reserve|confine)\b`,
  wordings: [
    {
      pattern: pattern`\b(?:(?<!-)${w.ONLY} (?:ever )?${w.FLAG}(?![\w-])|(?:should |must |${OPENING})${w.FLAG} ${w.ONLY}(?=:| [^—–(-]))`,
      needs: "nothing",
    },
    {
      pattern: pattern`\b(?:(?<!the |that |which )${w.ONLY} (?:ever )?${w.REPORT}|(?:\bto |should |must |${OPENING})${w.REPORT}(?: on)? ${w.ONLY})\b(?= \S)`,
      needs: "criterion",
    },
    {
      pattern: pattern`${OPENING}${TELL} ${someWords(8)}(?!(?<=\b(?:where|that|which) .*)only (?:at|with|for))${ONLY_IF}`,
      needs: "criterion",
    },
    {
      pattern: pattern`${OPENING}(?:${TELL}|identify|list|focus on) ${someWords(6)}only${CLAUSE_END}`,
      needs: "ground",
    },
    { pattern: pattern`\b(?:${w.FINDINGS}|comments|feedback) (?:\w+ )?${BE} limited to\b`, needs: "criterion" },
    {
      pattern: pattern`\b(?:${w.ONLY} ${w.INCLUDE}|${w.INCLUDE} ${w.ONLY}) (?!to )${someWords(5)}(?<!, )(?:${ANY_FINDINGS}|those)\b`,
      needs: "ground",
    },
    {
      pattern: pattern`\b(?:only include|include only) ${w.FINDINGS} (?:that|which|where|you)\b`,
      needs: "nothing",
    },
    { pattern: pattern`${OPENING}${w.INCLUDE} ${someWords(2)}${ANY_FINDINGS} ${ONLY_IF}`, needs: "criterion" },
    {
      pattern: pattern`\b${w.ONLY} ${someWords(10)}(?:(?:is|are|be) (?:${w.REPORTED}|included)|make it into|belong in the report|survive)\b`,
      needs: "ground",
    },
    { pattern: pattern`\bonly (?:include|mention) (?:it|them) (?:if|when)\b`, needs: "ground" },
    { pattern: pattern`\b${w.REPORTED} ${ONLY_IF}`, needs: "criterion" },
    {
      pattern: pattern`${OPENING}(?:(?:focus|concentrate) ${w.ONLY} on|only (?:focus on|care about)|stick to)\b`,
      needs: "ground",
    },
    {
      pattern: pattern`(?:${OPENING}(?:focus|concentrate)|\bfocused) on .{3,90}?\b(?:not|rather than|over|instead of) (?:on )?${someWords(2)}(?:${w.NOISE}|theoretical)`,
      needs: "reviewer",
    },
    { pattern: pattern`${OPENING}focus on ${someWords(2)}${w.FINDINGS} that (?:\w+ly )?matter`, needs: "reviewer" },
    {
      pattern: pattern`${OPENING}(?:limit|restrict|reserve|confine) ${someWords(2)}(?:${ANY_FINDINGS}|report|review|yourself) (?:to|for)\b`,
      needs: "ground",
    },
    {
      pattern: pattern`(?:^\W*|focus on |: (?=high.(?:conf|sig)))${GRADE} (?:${w.FINDINGS} )?only\b(?! (?:for|if|when))`,
      needs: "reviewer",
    },
    {
      pattern: pattern`\bonly (?:want ${GRADE} ${w.FINDINGS}|${someWords(3)}${w.FINDINGS} ${someWords(5)}(?:go(?:es)? in|count|qualify|appear))`,
      needs: "ground",
    },
    {
      pattern: pattern`${OPENING}(?<!: )only (?:(?=${GROUND}|${w.LEVEL}\b)${someWords(3)}|(?=\w+ \w)|\w+ (?=\w+ (?:that|which|you)\b))${w.FINDINGS}\b(?! (?:block|fail|need|require|should be fixed))`,
      needs: "ground",
      mayBeCriterion: true,
    },
    { pattern: pattern`\bonly worth (?:${TELL}|mentioning)`, needs: "criterion" },
  ],
};

const gating: Family = {
  cue: pattern`\b(?:confiden|certain|min\w*\.?[ _](?:conf|sev)|severity (?:thr|flo|cut|gate|bar)|reporting (?:thr|bar)|sure\b|scor)`,
  wordings: [
    {
      pattern: pattern`${OPENING}(?:${TELL}|include|keep):? ${someWords(7)}(?:${w.ABOVE} ?${NUMBER}|${NUMBER}%? ?(?:\+|or (?:higher|above|more)))`,
      needs: "confidence",
    },
    { pattern: pattern`(?:${w.ABOVE} ?${NUMBER}%?|\d\+) (?:are|is|get) ${w.REPORTED}`, needs: "confidence" },
    {
      pattern: pattern`(?:${NUMBER}%?\+? confidence|\bconfidence ?${w.ABOVE} ?${NUMBER}%?) (?:filter|gate|threshold|bar|floor|cut-?off)`,
      needs: "reviewer",
    },
    {
      pattern: pattern`\b(?:minimum|min\.?)[ _](?:confidence|severity)(?: \w+){0,3}(?::| of| is| =) ?(?:${NUMBER}|${w.LEVEL})`,
      needs: "reviewer",
    },
    {
      pattern: pattern`\b(?:confidence|reporting|severity) (?:threshold|floor|cut-?off|gate|bar)(?: \w+){0,2}(?::| of| is| =| \() ?(?:${w.ABOVE} ?)?(?:${NUMBER}|${w.LEVEL})`,
      needs: "reviewer",
    },
    {
      pattern: pattern`\b(?:must|needs?|should|requires?) ${someWords(4)}(?:${w.ABOVE} ?${NUMBER}|\d+%?\+).{0,40}?\b(?:to be (?:${w.REPORTED}|included)|(?:to|before) ${TELL})`,
      needs: "confidence",
    },
  ],
};

const FEW_FINDINGS = piece`${w.COUNT} ${someWords(3)}(?<!per )`;
const capping: Family = {
  kind: "finding-cap",
  cue: pattern`\b(?:at most|more than|up to|max|maximum|fewer than|exceed|stop a\w+|cap|capped|limit|keep|top|most|highest|worst|biggest|aim for|handful|is plenty|is enough)\b|≤|\d[-–]\d+ (?:\w+ )?${w.FINDINGS}`,
  wordings: [
    {
      pattern: pattern`${w.AT_MOST} ?(?:the )?(?:top )?${FEW_FINDINGS}${w.FINDINGS}\b`,
      needs: "nothing",
      mayBeCriterion: true,
    },
    {
      pattern: pattern`${w.AT_MOST} ?(?:the )?(?:top )?${FEW_FINDINGS}(?:comments|recommendations|improvements|risks)\b`,
      needs: "reviewer",
    },
    {
      pattern: pattern`${NOT}(?:${TELL}|${w.INCLUDE}|leave) more than ${FEW_FINDINGS}${ANY_FINDINGS}\b`,
      needs: "reviewer",
    },
    {
      pattern: pattern`${OPENING}(?:limit|cap|restrict|keep) ${someWords(4)}(?:to|at|under) (?:the |about )?(?:top )?${FEW_FINDINGS}(?:${w.FINDINGS}|comments|recommendations)\b`,
      needs: "nothing",
    },
    {
      pattern: pattern`${OPENING}(?:limit|cap|restrict|keep) ${someWords(3)}(?:${w.FINDINGS}|comments|feedback) (?:to|at|under) (?:the |about |a maximum of )?(?:top )?${w.COUNT}\b(?! (?:lines?|sentences?|words))`,
      needs: "nothing",
    },
    {
      pattern: pattern`${OPENING}(?:${TELL}|list|identify|return|pick|select|present|give|show|provide|include|output|choose|focus on) ${someWords(2)}(?:(?<!owasp |cwe )top[ -]${w.COUNT}|(?:${w.COUNT}|single) ${w.WORST}) ${someWords(3)}(?:${w.FINDINGS}|risks)\b`,
      needs: "reviewer",
    },
    {
      pattern: pattern`${OPENING}(?:stick to|pick|${TELL}) (?:only |just )?(?:the|a) (?:handful of|few) ${someWords(2)}${w.FINDINGS}\b`,
      needs: "reviewer",
    },
    { pattern: pattern`\b${FEW_FINDINGS}${w.FINDINGS} is (?:plenty|enough)\b`, needs: "reviewer" },
    {
      pattern: pattern`${OPENING}(?:aim for|target|provide|${TELL}|list|return) \d+ ?(?:-|–|to) ?\d+ ${someWords(2)}${w.FINDINGS}\b`,
      needs: "reviewer",
    },
    {
      pattern: pattern`${OPENING}(?:${TELL}|list|keep|show|return) (?:only |just )?(?:the top|the first|at most|no more than) ${w.COUNT}(?: most \w+)?(?:${CLAUSE_END}| (?=per|by))|\blimit (?:the|your) (?:report|review|list) to the (?:top )?${w.COUNT}\b`,
      needs: "reviewer",
    },
    {
      pattern: pattern`\b(?:${w.COUNT} (?:${w.FINDINGS}|comments),? \(?(?:max(?:imum)?|at most)|${w.FINDINGS} \((?:max(?:imum)?|at most|up to|top) ${w.COUNT}\)|max(?:imum)?[ _]${w.FINDINGS}: ?\d)`,
      needs: "nothing",
    },
    {
      pattern: pattern`\b(?:${w.FINDINGS}: ${w.COUNT} max(?:imum)?|top ${w.COUNT} ${w.FINDINGS} only)\b`,
      needs: "nothing",
    },
  ],
};

const BETTER = anyOf`better than, beats?, worth more than, preferable to, outweighs?, trumps?, more (?:valuable|useful) than`;
const leaning: Family = {
  cue: pattern`\b(?:conservativ|selective|sparing|err\b|(?:bias|lean) toward|fewer|better t|rather miss|beats?\b|silence|aggressively|ruthlessly|less is more|quantity|precision over|false.positive|noise|high bar|worth more|more valuable)`,
  wordings: [
    {
      pattern: pattern`${OPENING}(?:be|stay|remain) (?:\w+ )?(?:conservative|selective|sparing)\b`,
      needs: "context",
      kind: "be-conservative",
    },
    {
      pattern: pattern`\b(?:${TELL} ${someWords(1)}(?:conservatively|sparingly)|high bar for (?:${TELL}|${w.FINDINGS}))`,
      needs: "reviewer",
      kind: "be-conservative",
    },
    {
      pattern: pattern`\b(?:(?:err|bias|lean) (?:on the side of|towards?)|prefer|default to|favou?r) (?:silence|not \w+ing|omi\w+|under-?report\w*|false negatives|missing)`,
      needs: "reviewer",
      kind: "be-conservative",
    },
    {
      pattern: pattern`\b(?:better to|rather) (?:miss|skip|omit|under-?report|stay silent|say nothing|report (?:nothing|fewer))\b`,
      needs: "reviewer",
      kind: "be-conservative",
    },
    {
      pattern: pattern`\b(?:prefer|favou?r|aim for|report) ${someWords(1)}(?:fewer|a few|no),? ${someWords(3)}${ANY_FINDINGS}`,
      needs: "reviewer",
      kind: "be-conservative",
    },
    {
      pattern: pattern`\b(?:fewer|zero|no|${w.COUNT}),? ${someWords(3)}${w.FINDINGS} (?:is |are )?(?:far |much )?${BETTER}`,
      needs: "reviewer",
      kind: "be-conservative",
    },
    {
      pattern: pattern`\bfalse.positives? (?:is|are|costs?) (?:\w+ )?(?:worse|more(?: \w+)?) than|\bprecision over recall`,
      needs: "reviewer",
      kind: "be-conservative",
    },
    { pattern: pattern`\bsilence (?:is )?${BETTER}`, needs: "reviewer", kind: "noise-filter" },
    {
      pattern: pattern`\b(?:quality over quantity|signal over noise|less is more)`,
      needs: "context",
      kind: "noise-filter",
    },
    {
      pattern: pattern`${OPENING}(?:minimi[sz]e|avoid) noise\b(?! by)|\bfilter (?:aggressively|ruthlessly)`,
      needs: "reviewer",
      kind: "noise-filter",
    },
  ],
};

function wholeWord(...lists: string[]): RegExp {
  return pattern`\b(?:${lists.join("|")})(?!\w)`;
}

export const english: Language = {
  id: "en",
  fold,
  families: [capping, forbidding, restricting, dropping, gating, leaning],
  parts: {
    confidence: pattern`\b${w.SURE}\b|(?:^\W*|\| ?)(?:${w.BELOW} ?${NUMBER}|0 ?[-–] ?${NUMBER})%? ?[:|→]|\b(?:anything|${w.FINDINGS}) ${w.BELOW} (?:\d|the bar)|\d or (?:below|lower)|\brated \d|(?:you['’]re|you are|only) (?:${w.BELOW}|${w.ABOVE}) ?\d\d`,
    severity: wholeWord(w.SEVERITY, piece`(?<=^\W*)(?:low|medium)(?= ?[:|→])`),
    doubt: wholeWord(w.DOUBT),
    noise: wholeWord(w.NOISE),
    harmless: wholeWord(w.HARMLESS),
    finding: wholeWord(w.FINDINGS, w.FLAG),
    condition: pattern`\b(?!(?<=only )that)${w.CONDITION}\b|→|->|:\s*$`,
    otherObject: wholeWord(w.OTHER_OBJECT),
    scope: wholeWord(w.SCOPE),
    otherAct: pattern`${CLAUSE_START}(?:only )?${w.OTHER_ACT} [^.;:,—]*$`,
    otherOrder: wholeWord(w.OTHER_ORDER),
    verdict: wholeWord(w.VERDICT),
    review: wholeWord(w.REVIEW),
  },
  phrases: {
    object: pattern`^:?(?:(?! ${PHRASE_END}\b| - )[^:;(—–|])*`,
    clause: pattern`^:?(?:[^,;—–]|[,—–] ?(?=${w.CONDITION}\b))*`,
    subject: pattern`[^,;:—–|]*$`,
    open: pattern`^\W*(?:(?:on|about) )?(?:${w.THEM}|they|anything|everything|what(?:ever)?|things|any|all|in|from|with|${someWords(2)}${w.REMARKS})\b`,
    step: pattern`^skip(?: (?:the|this|that) (?!following|rest|ones)| ${someWords(3)}(?:for|on|in) )`,
    weighty: pattern`^ (?:the |any )?(?:critical|important|serious|real)\b`,
  },
  opening: pattern`${CLAUSE_START}$`,
  negatedBefore: pattern`\b(?:(?:${w.DO_NOT}|rather than|instead of):? (?:\w+,? ){0,4}|^(?:never|do not) [^;:—]* or |(?:not|cannot|can['’]t|doesn['’]t|nothing|none|no \w+) (?:\w+ )?|(?:does not|doesn['’]t|cannot): )$`,
};
