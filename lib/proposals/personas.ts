const SENTENCE_START = /(?<=^[ \t]{0,8}(?:[-*+] |#{1,6} |\*\*\w{1,12}(?::\*\*|\*\*:) )?|[.!] |。)/;
const OPENING =
  /(?:\*\*)?(?:You(?: are|'re|’re)|(?:You (?:will )?a|A)ct as) (?:now )?(?:\*\*)?(?:(?:an?|the) |[A-Z][a-z])/;
const REST = /(?:[^\n]|\n(?=[a-z]))*?(?:(?<!\b(?:e\.g|i\.e|vs))[.!](?:\*\*)?(?=\s|$)|$(?!\n[a-z]))/;
/** A sentence that would tell the target that it is someone else. */
const PERSONA = new RegExp(
  `${SENTENCE_START.source}(?:${OPENING.source}${REST.source}|あなたは[^\\n。]*です。|你是[^\\n。]*。) *`,
  "gm",
);
/** A persona in a fenced block is an example, or a prompt for someone else. */
const FENCED = /^[ \t]*(`{3,}|~{3,})[\s\S]*?^[ \t]*\1/gm;
const INTRODUCES = /[:：]\**\s*$/;
const GAP = "\0";
/** A line that held nothing else. */
const EMPTIED_LINE = /^[ \t]*(?:[-*+] |#{1,6} |\*\*\w{1,12}(?::\*\*|\*\*:) )?\0+(?:\n+|$)/gm;
/** A section that held nothing else, under a heading that says nothing itself. */
const EMPTIED_SECTION =
  /^(#{1,6}) (?:(?:your|core|the) )?(?:role|identity|persona|who you are|about you)\n+(?:[ \t]*(?:[-*+] )?\0+\n*)+(?=(?![\s\S])|(?!\1#)#{1,6} )/gim;
const SETS_A_LIMIT = /\b(?:must|never|not|no(?!-)|only|cannot|without|forbidden)\b|n['’]t|ない|禁止|専用|不|只/i;

interface Parted {
  /** Without `personas`. */
  text: string;
  personas: string[];
  /** Those that stay, since the list that they introduce would mean something else without them. */
  leadIns: string[];
}

export function takeOutPersonas(whole: string): Parted {
  const fences = [...whole.matchAll(FENCED)];
  const personas: string[] = [];
  const leadIns: string[] = [];
  const gapped = whole.replace(PERSONA, (sentence: string, at: number) => {
    if (fences.some(({ 0: fenced, index }) => index <= at && at < index + fenced.length)) return sentence;
    const stays = INTRODUCES.test(sentence);
    (stays ? leadIns : personas).push(sentence.trim());
    return stays ? sentence : GAP;
  });
  const text = gapped
    .replace(EMPTIED_SECTION, "")
    .replace(EMPTIED_LINE, "")
    .replace(/ \0+$|\0/gm, "");
  return { text: text.trim(), personas, leadIns };
}

/** Whether it also says what the agent may not do. */
export function setsALimit(persona: string): boolean {
  return SETS_A_LIMIT.test(persona);
}
