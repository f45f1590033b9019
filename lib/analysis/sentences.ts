import { anyOf } from "./patterns";

// A full stop ends a sentence only before a space, which spares "Node.js", and never in "e.g." or "vs.".
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|incl)\.)(?=\s)|(?<=[。！？])|(?=\n\s{0,8}[\n*•A-Z-])/;

/** Joined, the pieces give the text back. */
export function splitSentences(text: string): string[] {
  return text.split(SENTENCE_END);
}

/** Opens the part of a description that says which requests are not the agent's. */
export const WHEN_NOT = anyOf(
  /\b(?:do not|don['’]t|never|not to|avoid) (?:be )?(?:us(?:e|ed|ing)|invok(?:e|ed|ing)|call(?:ed)?|trigger|launch|dispatch)\b/,
  /\b(?:should|must|is|are) ?(?:not|n['’]t) (?:be )?(?:used|invoked|called|triggered)\b/,
  /\bnot (?:(?:meant|intended|suitable|suited|designed|needed) )?(?:for|when)\b/,
  /\b(?:skip (?:it |this )?(?:for|when|if)|out of scope|when not to)\b/,
  /\b(?:does not|doesn['’]t) (?:handle|cover|review|apply)\b/,
  /\b(?:use|prefer|see) (?:the )?[^\s.]{1,60}(?: agent| skill)? instead\b/,
  /\bfor [^.\n]{1,80}, (?:use|prefer|see) (?:the )?`?\w{1,30}-\w/,
  /には(?:使わない|使用しない|用いない|向かない)|使用しないで|対象外|使用禁止|は扱わない/,
  /不适用|不適用|不要(?:用于|使用|调用)|请勿(?:用于|使用)|不用于|不负责|不处理/,
  /사용하지 (?:마|않|말)|대상이 아|사용 금지|다루지 않/,
);
