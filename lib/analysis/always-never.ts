import { findLines } from "@/lib/documents/markdown-lines";
import { unique } from "@/lib/model/base/collections";

export interface AlwaysNeverHit {
  line: number;
  tokens: string[];
  text: string;
}

const SHOUTED = /\b(?:ALWAYS|NEVER|MUST(?: NOT)?)\b/g;

/** A name in code, a path, a key or a call: the rule is about that one thing. */
const NAMES_A_THING = /`|\w\.[a-z]{2,}\b|\w_\w|\$\w|\w\(\)|[\s(]\.?\/\w|\w\/[\w-]+\/|\{\w/;
const FIXES_A_SHAPE =
  /\b(?:formats?|schemas?|json|yaml|fields?|headers?|templates?|outputs?|file ?names?|paths?|director(?:y|ies)|folders?|tokens?|prefix|status|verdict|tools?|commands?|MUST\W+(?:include|contain|define|have|match|begin|start|end|be (?:defined|included)))\b/i;
const GUARDS_A_BOUNDARY =
  /\b(?:approv\w+|permission|confirm\w*|consent|secrets?|credentials?|passwords?|delet\w+|destructive|push|commit|production|read-only|modify|overwrite|auto-fix|execute)\b/i;

/** Whether a shouted line fixes a path, a format or a safety boundary. Such a rule leaves nothing to judgment. */
export function fixesMechanics(text: string): boolean {
  return [NAMES_A_THING, FIXES_A_SHAPE, GUARDS_A_BOUNDARY].some((sign) => sign.test(text));
}

/** Lines that shout a rule. The same words in lower case are ordinary prose. */
export function findAlwaysNever(body: string): AlwaysNeverHit[] {
  return findLines(body, SHOUTED).map(({ line, text }) => ({
    line,
    tokens: unique(text.match(SHOUTED) ?? []),
    text: text.trim(),
  }));
}
