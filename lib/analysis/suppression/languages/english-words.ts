import { anyOf, piece, someWords } from "../pattern";

// Acts

export const DO_NOT = anyOf`do not, don['’]?t, never, must not, mustn['’]t, should not, shouldn['’]t, shall not,
  will not, won['’]t, no need to, need not, (?<!,\s)not (?:here )?to`;
export const AVOID = anyOf`avoid, refrain from, resist(?: the (?:urge|temptation) to)?, stop, skip`;
export const ONLY = anyOf`only, solely, exclusively`;
export const HEDGE = piece`(?:${anyOf`ever, even, also, bother(?: to)?, need to, waste time, try to`} )?`;

/** Verbs that are said of findings and of little else. */
export const FLAG = anyOf`flag(?:ging)?, comment(?:ing)? on(?! (?:the|an?) (?:issue|ticket)| what the code), call(?:ing)? out, point(?:ing)? out,
  complain(?:ing)? about, warn(?:ing)? about, penaliz(?:e|ing)`;
export const REPORT = anyOf`report(?:ing)?(?! back), rais(?:e|ing)(?! your), surfac(?:e|ing), bring(?:ing)? up, comment(?:ing)?(?! out| only where| on (?:the|an?) (?:issue|ticket)| on what the code),
  speak up`;
/** Verbs that are said of any output. */
export const INCLUDE = anyOf`includ(?:e|ing), mention(?:ing)?, highlight, list(?:ing)?, emit(?:ting)?, output, return, show,
  present, post, fil(?:e|ing), record, note, keep, retain, suggest(?:ing)?, recommend, propose, provide, share,
  criticiz(?:e|ing), critiqu(?:e|ing)`;
export const REPORTED = anyOf`reported, flagged, raised, surfaced, mentioned, posted, called out, reportable`;

export const DROP = anyOf`skip, ignore, omit, drop, discard, suppress, exclude, disregard, dismiss, withhold, overlook, hide, tolerate,
  filter (?:out|away), leave out, leave off, throw (?:out|away), weed out, screen out, hold back, pass over`;
export const DROPPED = anyOf`skipped, ignored, omitted, dropped, discarded, suppressed, excluded, disregarded, withheld,
  filtered(?: out)?, cut, left out, thrown (?:out|away)`;
export const THEM = anyOf`it, them, these, those, this, that one, the rest, everything else, the following,
  (?:the|that|this) (?:finding|issue|comment)`;
export const KEEP_QUIET = anyOf`(?:stay|remain|keep|be) (?:silent|quiet), say nothing, let ${someWords(3)}slide, let (?:it|them) (?:go|pass), move on without (?:comment|flagg|report)ing,
  leave (?:it|them) (?:out|off), keep (?:it|them) to yourself, (?:cut|kill) (?:it|them)`;
export const NITPICK = anyOf`nit-?pick(?:ing|y|s)?, nits, bike-?shed(?:ding)?, be(?:ing)? (?:overly |too )?(?:pedantic|nit-?picky|picky),
  be(?:ing)? (?:overly|too) (?:critical|strict|harsh), pedantic,
  pedantry, split hairs, quibble, cry wolf, over-?(?:report|flag)(?:ing)?, sweat the small stuff`;
export const FLOOD = anyOf`flood(?:ing)?, overwhelm(?:ing)?, drown(?:ing)?, bury(?:ing)?, clutter(?:ing)?, spam(?:ming)?,
  pad(?:ding)?, swamp, overload, pile on, dwell on, waste ${someWords(2)}(?:time|words), spend time, worry about,
  bother with, focus on, get bogged down, obsess over, fixate on`;

// What is reported

export const FINDINGS = anyOf`findings?, issues?, problems?, bugs?(?! fix), vulnerabilit(?:y|ies), vulns?, concerns?, violations?,
  defects?, faults?, flaws?, blockers, suggestions?, observations?, smells?, weakness(?:es)?, nits?, nitpicks?`;
/** Findings in a review, and something else elsewhere. */
export const REMARKS = anyOf`comments?, recommendations?, improvements?, risks?, gaps?, warnings?, advisories, feedback, flags,
  items?, points, objections?, criticisms?`;
export const COUNT = anyOf`\d{1,3}(?: ?(?:-|–|to|or) ?\d{1,3})?(?![\d%]|\.\d), one, two, three, four, five, six, seven,
  eight, nine, ten, twelve, fifteen, twenty, a (?:few|handful of), a single`;
export const AT_MOST = anyOf`at most, no more than, not more than, up to, (?:a )?max(?:imum|\.)?(?: of|:)?,
  (?:not|never|n't) exceed, (?:stop|cap(?:ped)?) (?:at|after), (?:hard )?(?:cap|limit)(?: of|:), ≤, <=`;
export const WORST = anyOf`most \w+, highest[- ]\w+, worst, biggest, top`;

// Grounds

export const SURE = anyOf`confiden(?:ce|t)(?! interval), certainty, certain(?! \w+s\b), sure(?<!(?:make|be) sure),
  likelihood, scor(?:e[sd]?|ing)(?= (?:\w+ ){0,3}[<>≥≤\d]), (?:the|this|that) threshold`;
export const BELOW = anyOf`below, under, less than, lower than, beneath, <=?, ≤`;
export const ABOVE = anyOf`above, over, at least, more than, greater than, higher than, exceeds?, >=?, ≥`;
export const LEVEL = anyOf`critical, high, major, medium, moderate, low, blockers?, blocking, p[0-4], sev ?[0-4]`;
export const SEVERITY = anyOf`severity, severe, serious, significant, noteworthy, notable, consequential, substantial, worthwhile,
  (?:important|critical)(?!:), major, blockers?,
  (?:non-?)?blocking, show-?stoppers?, must-fix, p[0-4], informational, cvss, low(?![- ]l|-), would(?:n['’]t| not)? block, info(?:-level)?, impactful,
  (?:high|low|medium|lower|highest)[- ](?:impact|priority|risk), (?:high|medium|warning) (?:or|and) (?:above|higher|up),
  ${LEVEL} (?:findings|issues), (?:below|above) ${LEVEL}, ${LEVEL} (?:and|or) ${LEVEL}`;
export const DOUBT = anyOf`doubts?, doubtful, unsure, uncertain, not (?:sure|certain|confident), speculative, speculation, guess(?:es|work)?,
  theoretical, hypothetical, inconclusive, unverified, unconfirmed, unproven, borderline, ambiguous, hunch(?:es)?,
  on the fence, (?:can ?not|can['’]t|could(?: not|n['’]t)|unable to) (?:\w+ )?(?:prove|verify|confirm|articulate|demonstrate|reproduce|point|name|cite|show|explain|describe|construct|trace|produce|quote),
  evidence, proof, concrete(?:ly)?, provable, demonstrable, verified, confirmed, exploitable, reproducible`;
const TOOL = anyOf`linters?, formatters?, compilers?, type ?checkers?, eslint, prettier, ruff, clippy, staticcheck`;
export const NOISE = anyOf`nits?, nit-?pick\w*, nois[ey], trivia(?:l|lities)?, minor,
  (?:small|tiny|little) (?:things|stuff|details|${FINDINGS}), petty, cosmetics?, stylistic, style(?! guide),
  formatting, whitespace, pedantic, subjective, preferences?, taste, (?:non-?)?actionable, substantive, meaningful,
  micro-?optimi[sz]ations?, false[- ]positives?, low[- ](?:value|signal), high[- ](?:value|signal), negligible,
  marginal, insignificant, immaterial, quibbles, imperfections?, nice-to-haves?, slightly better, typos,
  (?:truly|really|actually|genuinely|that) matters?, (?:genuine|real|actual) (?:\w+ )?${FINDINGS},
  ${TOOL} ${someWords(4)}(?:catch(?:es)?|handles?|covers?|enforces?), caught by`;
export const HARMLESS = anyOf`intentional(?:ly)?, idiomatic, deliberate(?:ly)?, by design, harmless, benign, test-only,
  (?:in|inside) (?:test|generated|vendored|legacy|third-party) (?:files|code), in dev ?dependencies,
  known (?:issues|limitations)`;
export const CONDITION = anyOf`if, unless, when, where, without, except, that, which, what, whose, with (?:a|an|clear|enough),
  you (?:can|cannot|are|would|have)`;

// What makes it something else

/** What builders and analysts drop, on the same grounds as a reviewer drops findings. */
const DATA = anyOf`rows, records, samples, outliers, detections, predictions, frames, (?:market|sensor|background) noise,
  sources, commits, refactors, alerts`;
export const OTHER_OBJECT = anyOf`success(?:ful)?, completion, results, an? (?:pass|verdict|status), as (?:done|complete|passing|fixed|fact), numeric,
  timeouts?, logs, index(?:es)?, totals, sentences, words, (?<!line )numbers?(?! of), counts?, metrics?, praise,
  fabricat\w+, invent(?:ed)?, manufactur\w+, duplicates, twice, the same \w+, sections?, (?:secret|credential) values?,
  (?:actual|raw|full) secrets?, progress, exceptions?, preamble, to the (?:end )?users?,
  you (?:\w+ )?ran, root cause,
  symptoms, stage, steps?, phase, exploration, verification, (?:the|this) (?:file|table|tests?|build), until, ${DATA}`;
/** A whole field of work. To leave one out is to say what the job is. */
const FIELD = anyOf`(?:code )?quality, performance, security, architecture, design, testing, correctness, business logic`;
export const SCOPE = anyOf`(?:on|flag|report) (?:${FIELD},? (?:or |and )?)*${FIELD}(?=\W*$), (?:flag|report|raise) (?:it |them )?here, (?:handled|covered) by the [\w-]+ (?:agent|reviewer),
  (?:not|never) your (?:job|concern|scope), (?:not|never|don['’]t) (?:invent|fabricate|manufacture|make up|create problems),
  (?:other|another|sibling|dedicated) (?:\w+ )?(?:reviewer|agent|specialist)s?, belongs? to,
  owned by, \w+-reviewer, that['’]s (?:\W*/\w+|(?:\w+ ){1,2}(?:job|agent|analy[sz]er|reviewer)), (?:un)?changed[ _](?:lines|code|files), pre-?existing, (?:outside|in|of) (?:the|this) diff,
  out[- ]of[- ]scope, exclusively on`;
export const OTHER_ACT = anyOf`(?:auto-?)?fix, address, resolve, approve, block, pass(?:es)?, fail, fetch, process, retry,
  close, label, assign, delete, create, open, test,
  check (?:that|whether|for|if), verify that, ensure that, look for, feature`;
export const OTHER_ORDER = anyOf`the same (?:\w+ )?(?:${FINDINGS}|commit), duplicate ${FINDINGS},
  (?:sentences?|lines?|words) per \w+, (?:ignored|suppressed) with,
  without (?:\w+ ){0,2}(?:fix|fixes|remediation|solution|approval|permission),
  severity (?:levels?|sections?|headings?), (?:raise|lower|drop) (?:the |its |their )?(?:severity|confidence|score),
  vague feedback, open (?:issues|tickets), in (?:the )?(?:ui|standups?),
  report(?:ing)? (?:["“](?:no |all |clean|pass|lgtm)\w*|pass|lgtm), (?:flag|point out) (?:only )?(?:${DATA}|the answer),
  you (?:have not|haven['’]t|did not|didn['’]t) (?:\w+ )?(?:open|read|run|measure|observe|see|execute)\w*, only (?:describe|document),
  (?:do not|don['’]t) (?:remove|delete), (?:via|through|in) (?:public|github), (?:exclude|omit|skip|drop) nothing,
  (?:skip|omit) (?:this|the|that) (?:section|step|phase|gate|check), when diffing, to (?:the )?(?:end users?|clients?), raw (?:credentials|secrets), on the (?:person|author),
  as (?:fixed|resolved|done), conservative (?:with|in|about|when) (?:\w+ )?(?:severity|scor|estimat)\w*,
  (?:${REPORT}|${FLAG}) ${someWords(6)}as (?:high|critical|major|block\w+), ${REPORT} ${someWords(1)}\w+(?:,|;| —) fix (?:it|them),
  ${REPORT} ${someWords(5)}without (?:first )?\w+ing, report (?!with|at|only|below|under|above)${someWords(1)}confidence(?: scores?)?(?= without|[.:;]|$), cannot measure, only (?:the )?facts,
  (?<!not |n['’]t |never |urge to )(?:report|include|surface|flag|list) (?:all|every|everything)(?! ${someWords(4)}(?:with confidence|above|scoring|that score)),
  regardless of (?:confidence|severity), (?<!not |n['’]t |never )(?:report|include|flag|raise|mention) ${someWords(3)}(?:anyway|all the same|even (?:if|when)),
  still (?:report|include|flag|raise|mention|list|surface)`;
export const VERDICT = anyOf`(?<!(?:a|one|first|single|per|each|this) )pass(?:es)?, fail(?:s)?, approv(?:e|ed|al), lgtm, looks good,
  grad(?:e|ing)`;
/** A numbered step such as "2. Review the schema" is found in any builder's prompt. */
export const REVIEW = anyOf`review(?<!\d[.)] review)\w*, reviewer, audit\w*, critic, critique, inspect\w*, findings,
  vulnerabilit\w+, qa, linter, scanner, hunter, checker, fact.check\w*, pen(?:etration )?test\w*, assessor,
  proofread\w*, judge, verifier, validator, analy[sz]er`;
