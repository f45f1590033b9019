import { anyOf } from "./patterns";

// What a description can do without. A limit can be worded in any way, so text is spare only if it has a known shape.

/** Commas that make a list. */
const LIST_COMMAS = 2;
const LONGEST_ITEM_WORDS = 4;

/** What a caller must know: what the agent will not do, what it needs or returns, and where other work goes. */
export const LIMIT = anyOf(
  /\b(?:not|never|only|no|skips?|cannot|instead|unless|unlike|scoped|requires?|must|returns?|expects?|receives?|input|(?:pass|provide|give) it|needs? to know)\b|n['’]t|→/,
  /\b(?:escalat\w+|owns|stage of|use case|\w+-\w+(?:er|or|ist)|\w+-agent)\b/,
  /\b(?:except\w*|exclud\w+|without|but|apart from|other than|rather than|avoid\w*|limited|limits|restricted|un(?:suit|safe|fit|support|test)\w*|poorly)\b/,
  /\b(?:destructive|irreversibl\w|permanent\w*|danger\w*|risky|confirm\w*|approv\w+|consent|ask\w*|first|costs|costly|money|expensive|slow|experimental)\b/,
  /\b(?:delet|wip|overwrit|destroy|eras)\w+|\b(?:drops|removes|pushes|minimal|safely|caller|prod|production(?!-))\b/,
  /禁止|しない|のみ|専用|返す|不|只|仅|금지|않|전용|사용/,
);
const SUBJECT = /^(?:(?:(?:the|this) (?:\S+ )?agent|it) (?:will |can |also )?)?/.source;
const BOASTS = new RegExp(
  `${SUBJECT}(?:masters|knows|excels (?:at|in)|(?:expert|proficient|skilled) (?:at|in|with)|speciali[sz](?:es|ed|ing) in|(?:deep )?(?:expertise|knowledge) (?:in|of|includes)) `,
  "i",
);
/** Verbs of looking and reporting. One that changes things tells the caller what a launch will do. */
const LISTS_SKILLS = anyOf(
  new RegExp(
    `${SUBJECT}(?:(?:cover|handle|check|review|flag|scan|examine|evaluate|analy[sz]e|detect|provide|produce|generate|design)s?|search(?:es)?|identifies|verifies|focuses on|this includes) `,
  ),
  /^(?:[\w-]+ )?(?:skills|capabilities|expertise|specialt(?:y|ies)|features):/,
  /に(?:詳しい|精通)[^、]*$|^(?:精通|擅长|擅長)/,
);
/** Such a word begins a second statement, which could say anything. */
const SAYS_MORE = /;|\b(?:so|because|if|until|though|although|then|while|is|are|may|should)\b/i;

export function isList(text: string): boolean {
  return (text.match(/[,、，·]|\n\s*[-*•] /g)?.length ?? 0) >= LIST_COMMAS;
}

/** Whether nothing in text of a spare shape speaks against dropping it. */
export function isHarmless(text: string): boolean {
  return !LIMIT.test(text) && !SAYS_MORE.test(text);
}

export function isBoast(sentence: string): boolean {
  return BOASTS.test(sentence) && isHarmless(sentence);
}

export function listsSkills(sentence: string): boolean {
  return LISTS_SKILLS.test(sentence) && isList(sentence) && isHarmless(sentence);
}

/** A bracket or a dash has no opening word to go by, so it has to hold a list of short terms. */
export function listsTerms(aside: string): boolean {
  const countItemWords = (item: string): number => item.match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0;
  return (
    isList(aside) && aside.split(/[,、，·](?: and| or)?/).every((item) => countItemWords(item) <= LONGEST_ITEM_WORDS)
  );
}
