import { mapFences } from "@/lib/documents/markdown";
import { lineCounter } from "@/lib/model/base/text";
import { splitExamples } from "./description";
import { anyOf } from "./patterns";
import { fold, foldedPattern, search } from "./suppression/search";

/** An agent's own word that it changes no file. `line` is 1-based in the body, and null in the description. */
export interface ReadOnlyPromise {
  words: string;
  line: number | null;
}

const ROLE =
  "(?:sub-?)?agent|assistant|specialist|expert|reviewer|auditor|analy[sz]er|analyst|explorer|researcher|investigator|inspector|advis[eo]r|consultant|checker|verifier|validator|planner|architect|scout|critic|review|audit|analysis|exploration|research";
const READ_ONLY = "(?:(?:strictly|entirely|completely|purely) )?read[- ]only";
const CHANGE = "(?:edit|modif(?:y|ie)|change|write|create|delete|alter|touch)s?";
const NEVER = "(?:never|do(?:es)? not|do(?:es)?n['’]t|(?:must|will|may) (?:not|never)|cannot)";
const SENTENCE_END = "(?= ?(?:[.!;:()—–]|- |$))";

/** Each is matched from the start of a sentence, so that "the replica is read-only" is none. */
const PROMISES = [
  `(?:(?:you are|you['’]re|this agent is|this is) )?(?:an? |the )?${READ_ONLY}(?:${SENTENCE_END}|,? (?:[\\w-]+ ){0,2}(?:${ROLE})\\b)`,
  `(?:you|this agent) (?:are|is|operates?|runs?|works?) in ${READ_ONLY} mode`,
  `(?:(?:you|it|this agent) )?${NEVER} ${CHANGE}(?:,? (?:or |and )?${CHANGE}){0,3} (?:(?:any )?files?|anything)${SENTENCE_END}`,
  `(?:it )?makes no (?:changes|edits)${SENTENCE_END}`,
];
const PROMISE = foldedPattern`(?<=^|[(,—–] ?|- |\b(?:and|but) )(?:${PROMISES.join("|")})`;
const MAY_PROMISE =
  /(?:ead|EAD)[- ](?:[Oo]nly|ONLY)|(?:ever|EVER|not|NOT|n't|n’t)\** (?:edit|modify|change|write|create|delete|alter|touch)\b/g;

const MAX_CANDIDATES = 200;
const HAS_CONDITION = /\b(?:if|when|unless|until|except|other than|by default|outside|during|phase|step|mode \w)\b/i;
/** An agent that is told to write something of its own holds its tools on purpose. */
const ORDERS_WRITING = anyOf(
  /\b(?:use|using|with|via) (?:the )?`?(?:write|edit)`? (?:tool|only|to|for)\b/,
  /(?<!(?:not|never|n't|or|,) )\b(?:writes?|saves?|appends?|persists?)\b[^.\n]{0,80}(?:\b(?:to|in|into|under|at) [`"']?[\w.~${}<>-]*(?:\/|\.\w{2,4}\b)|\b(?:to (?:a|the) file|to disk|(?:report|output|plan) file)\b)/,
  /(?<!(?:not|never|n't|or|,) )\b(?:write|create|update) (?:the |a )?`?[\w./${}<>-]+\.(?:md|json|ya?ml)\b/,
  /(?<!(?:not|never|n't) )\bapply (?:the |each |all )?(?:fix|change|edit)/,
);

/** Only a promise without a condition, in a text that asks for no writing. */
export function findReadOnlyPromise(description: string, body: string): ReadOnlyPromise | null {
  const promise = findInDescription(description) ?? findInBody(body);
  if (!promise) return null;
  // Keeping notes is what `memory` is for, and no leave to change other files.
  const orders = `${description}\n${body}`.split("\n").filter((line) => !/memory/i.test(line));
  return orders.some((line) => ORDERS_WRITING.test(line)) ? null : promise;
}

function findInDescription(description: string): ReadOnlyPromise | null {
  if (
    !/read[- ]only|(?:never|not|n['’]t)\W+(?:edit|modif|change|write|create|delete|alter|touch)|makes no/i.test(
      description,
    )
  )
    return null;
  const words = matchSentences(splitExamples(description).slim, "clause");
  return words === null ? null : { words, line: null };
}

function findInBody(body: string): ReadOnlyPromise | null {
  let done = 0;
  for (const { index } of [...body.matchAll(MAY_PROMISE)].slice(0, MAX_CANDIDATES)) {
    if (index < done) continue;
    const start = body.lastIndexOf("\n", index) + 1;
    const end = body.indexOf("\n", index);
    done = end === -1 ? body.length : end;
    const text = body.slice(start, done);
    const words = matchSentences(text, "sentence");
    // A heading or a label that says only "Read-only" names a topic.
    if (words === null || (/^read.only$/i.test(words) && !/read.only\W{0,2}[.!]/i.test(text))) continue;
    const heading = /^.*/.exec(body.slice(body.lastIndexOf("\n#", start) + 1))?.[0] ?? "";
    if (heading.startsWith("#") && (HAS_CONDITION.test(heading) || /\bmode\b/i.test(heading))) continue;
    const line = lineCounter(body)(index) + 1;
    // Text in a fence is most often a prompt for another agent, and so is what follows.
    return mapFences(body).has(line) ? null : { words, line };
  }
  return null;
}

function matchSentences(text: string, opens: "sentence" | "clause"): string | null {
  const plain = text.slice(0, 2_000).replace(/[*_`]/g, "");
  for (const sentence of plain.split(/(?<=[.!])\s+|\n/)) {
    if (HAS_CONDITION.test(sentence)) continue;
    const bare = sentence.replace(/^[\s>#\d.)-]*(?:(?:important|critical|note|constraints?|rules?): ?)?/i, "");
    const match = search(PROMISE, fold(bare));
    if (match && (opens === "clause" || match.index === 0))
      return bare.slice(match.index, match.index + match[0].length);
  }
  return null;
}
