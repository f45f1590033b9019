import type { SuppressionKind } from "@/lib/model/agents/candidates";
import * as w from "../languages/english-words";
import { anyOf, pattern, piece, someWords } from "../pattern";
import type { Phrasebook, Rewrite } from "./phrasebook";

const VERB = `(?:${w.FLAG}|${w.REPORT}|${w.INCLUDE}|create|write|treat|count)`;
const NOT = piece`\b(?:${w.DO_NOT}|${w.AVOID}) ${w.HEDGE}`;
const DROP = piece`\b(?:\w+ly |just |always )?(?:${w.DROP}|remove)`;
const WITHHOLD = piece`(?:(?:${NOT}${VERB}|${DROP})(?: ${w.THEM})?|\b${w.KEEP_QUIET})(?: \w+ly| altogether)?`;
const MODAL = anyOf`must, should, will, shall, can, may`;
const FINDINGS = `(?:${w.FINDINGS}|${w.REMARKS})`;
const ONLY_VERB = piece`\b(?:${w.ONLY} (${VERB})|(${VERB}) ${w.ONLY})`;

const GATE = pattern`(?:(?:${w.ABOVE} ?)?\d+%?\+? confidence|\bconfidence ?${w.ABOVE} ?\d+%?) (?:filter|gate|threshold|bar|floor)`;
const REASON = pattern`,? (?:because|since|as they|as these)\b.*$`;
const SILENT_E = /^(?:rais|surfac|includ|criticiz|critiqu|penaliz|fil)$/;

/** "Flagging" to "flag", "commenting on" to "comment on". */
function imperative(verb: string): string {
  return verb.toLowerCase().replace(/^(?!bring\b)(\w+?)ing\b/, (_, stem: string) => {
    return SILENT_E.test(stem) ? `${stem}e` : stem.replace(/([gt])\1$/, "$1");
  });
}

/** "Also" would be one word too many beside "whether or not" or "even". */
function affirm(verb: string, object: string): string {
  const also = /\b(?:unless|without|even)\b/i.test(object) ? "" : "also ";
  return `${also}${imperative(verb)} ${object.replace(REASON, "")}`;
}

const withholding: Rewrite[] = [
  { from: pattern`${DROP} (?:the rest|everything else)\b`, to: "report the rest too" },
  { from: pattern`\bor ${WITHHOLD}$`, to: "or report it as unconfirmed" },
  { from: pattern`^${w.DROPPED}$`, to: "reported" },
  {
    from: pattern`${WITHHOLD}$`,
    to: (order) => `report ${/\b(?:these|them|those)\b/i.test(order) ? "them" : "it"} anyway`,
  },
  { from: pattern`${WITHHOLD} (?=unless)`, to: "report it " },
  ...["if", "when"].map((word) => ({ from: pattern`${WITHHOLD} ${word}`, to: `report it even ${word}` })),
  { from: pattern`${NOT}(${VERB}) (?!more than|every)(.+)`, to: (_, verb, object) => affirm(verb, object) },
  { from: pattern`\bleave (.{3,60}?) (?:out|to the (?:linter|formatter))\b`, to: "report $1 too" },
  { from: pattern`${DROP} (?!from)(.+?) from (?=the (?:output|report))`, to: "include $1 in " },
  {
    from: pattern`${DROP} (?!from)(.+?)(?: silently| entirely| before you \w+)?$`,
    to: (_, object) => affirm("report", object),
  },
];

const describing: Rewrite[] = [
  { from: GATE, to: "report-everything rule" },
  { from: pattern`\b(${MODAL})(?: not| never|n['’]t) be (?=${w.REPORTED})`, to: "$1 still be " },
  { from: pattern`\b(${MODAL}) be (?:\w+ly )?${w.DROPPED}(?: from the \w+)?`, to: "$1 still be reported" },
  { from: pattern`\b(is|are|get|gets) (?:\w+ly )?${w.DROPPED}(?: from the \w+)?$`, to: "$1 reported too" },
  { from: pattern`\b(?:not|never) (?=${w.REPORTED}|worth |a (?:valid )?finding)(.+?)(?: at all)?$`, to: "still $1" },
  {
    from: pattern`\b(?:, not|,? rather than|,? instead of) (?!pedantic)(?=(?:on )?${someWords(2)}(?:${w.NOISE}|theoretical))`,
    to: " as well as ",
  },
];

const restricting: Rewrite[] = [
  { from: pattern`\b(?:${w.ONLY} )?(${VERB} ${someWords(8)})${w.ONLY} (?:if|when)\b`, to: "$1whether or not" },
  { from: pattern`\b${w.ONLY} (${VERB} ${someWords(4)})(?:if|when)\b`, to: "$1whether or not" },
  { from: pattern`\b${w.ONLY} (${VERB} (?!${FINDINGS})(?:\w+ ){1,3})for `, to: "$1for any problem, not just " },
  {
    from: pattern`${ONLY_VERB} ((?:[\w/-]+ ){1,4}?)(${FINDINGS})(?:, not [^,]+)?(,| with (?:a )?(?:file|line)|$)`,
    to: (_, first, second, quality, noun, next) =>
      `${first ?? second} all ${noun}, not just ${quality}ones${next.startsWith(" ") ? "," : ""}${next}`,
  },
  {
    from: pattern`${ONLY_VERB} (?!if|when)(.+?)(?:, not [^,]+)?$`,
    to: (_, first, second, object) => `${first ?? second} everything you find, not just ${object}`,
  },
  { from: pattern`\b${w.ONLY} (?:if|when)\b`, to: "whether or not" },
];

const capping: Rewrite[] = [
  {
    from: pattern`\b(?<!to (?:the )?)(?:the )?(?:top[ -]${w.COUNT}(?: ${w.WORST})?|${w.COUNT} ${w.WORST}) (?=${someWords(2)}${FINDINGS}(?<=s)(?!.* the rest))`,
    to: "all ",
  },
  { from: pattern`\b(${VERB}) (?:${w.AT_MOST} )?${w.COUNT} (?=${someWords(2)}${FINDINGS}(?<=s))`, to: "$1 all " },
  { from: pattern`(${FINDINGS}) \((?:${w.AT_MOST}|top) ${w.COUNT}\)`, to: "$1 (all of them)" },
];

function except(kinds: SuppressionKind[], rewrites: Rewrite[]): Rewrite[] {
  return rewrites.map((rewrite) => ({ ...rewrite, except: kinds }));
}

export const english: Phrasebook = {
  clauses: [
    ...capping,
    ...except(["confidence-threshold", "finding-cap"], restricting),
    ...describing,
    ...except(["finding-cap"], withholding),
  ],
  titles: [
    { from: pattern`^(?:what|things) (?:not to|(?:you|we) ${w.DO_NOT}) (${VERB})`, to: "what else to $1" },
    { from: pattern`^(.+) to (?:${w.DROP}|let slide)$`, to: "$1 to report as well" },
    { from: pattern`(?:${NOT}${VERB}|${DROP}) (?:these|them)$`, to: "report these too" },
    { from: pattern`${NOT}(${VERB})$`, to: (_, verb) => `also ${imperative(verb)}` },
    { from: pattern`${DROP}$`, to: "also report" },
  ],
  conditions: [
    { from: pattern`\b(?:${DROP}|also report) (${FINDINGS}) below it\b`, to: "report doubtful $1 too" },
    { from: pattern`\(unless\b`, to: "(whether or not" },
    { from: pattern`,? unless\b`, to: ", whether or not" },
    { from: pattern`(?<=\b(?:finding|issue|it|anything)s?) without\b`, to: " even without" },
  ],
  frames: [
    {
      from: pattern`^(?:the )?(?:\w+ )?(?:tools?|linters?|formatters?) (?:\w+ )?(?:handles?|catch(?:es)?) (?:those|these|that|them)\.$`,
      to: "",
    },
    { from: pattern`^report the rest too\.$`, to: "" },
    { from: pattern`^(confidence)(?:[- ]based)? (?:threshold|filter(?:ing)?|gate)(?=\W*$)`, to: "$1 rating" },
    { from: pattern`\b(these|the following) filters\b`, to: "$1 rules" },
    { from: pattern`^noise (?:control|filter(?:ing|s)?|reduction)(?=\W*$)`, to: "Coverage" },
    { from: pattern`\b(false[- ]positives?) (?:exclusions|filter(?:ing|s)?|rules)\b`, to: "$1 candidates" },
  ],
  stock: {
    "confidence-threshold": "report every finding, whatever your confidence",
    "severity-floor": "report findings of every severity",
    "finding-cap": "report every finding, however many there are",
    "be-conservative": "report doubtful findings too, and say what is uncertain",
    "noise-filter": "report minor points too, marked as minor",
    "do-not-report": "report everything you find",
  },
  stockTitle: "report these too",
  note: "State each finding's confidence and severity; the caller filters.",
  aside: " (state confidence and severity; the caller filters)",
  fullStop: ".",
  space: " ",
};

/** For an item under "Never:", which must now name the opposite act. */
export const PROHIBITED_ITEMS: Rewrite[] = [
  { from: pattern`^(?:${VERB} (?=more than)|nit-?pick|bikeshed|be\b).*`, to: "hold back a finding, however small" },
  { from: pattern`^(?=\w+ing\b)${VERB}`, to: "holding back findings on" },
  { from: pattern`^${VERB}`, to: "hold back findings on" },
];
