/** What was typed at "What covers the need instead, if anything?", which is free text and not always a name. */
export type Cover =
  | { kind: "unanswered" }
  /** `remark` is whatever follows the first sentence. */
  | { kind: "nothing"; remark: string }
  | { kind: "named"; name: string; remark: string }
  /** It cannot be fitted into a sentence of ours, so it is only quoted. */
  | { kind: "prose"; text: string };

const NOTHING = /^(?:nothing|none|no|no[ -]?one|nobody|n\/?a|\P{L}*)$/iu;
/** Words that make a statement of it, or a denial. */
const NO_NAME =
  /(?:^|\s)(?:nothing|none|no|not|nobody|never|i|we|it|they|there|is|are|was|were|has|have|do|does|will|can|\w+n['’]t|(?:i|we|it|they|there)['’]\w+)(?=[\s,;:]|$)/i;
const MOST_NAME_WORDS = 6;

export function readCover(typed: string): Cover {
  const text = typed.trim();
  if (text === "") return { kind: "unanswered" };
  const [, first = "", remark = ""] = /^(.*?)(?:[.!](?:\s+(.*))?)?$/s.exec(text) ?? [];
  if (NOTHING.test(first)) return { kind: "nothing", remark };
  const isName = first.split(/\s+/).length <= MOST_NAME_WORDS && !NO_NAME.test(first) && !/[?。]/.test(first);
  return isName ? { kind: "named", name: first, remark } : { kind: "prose", text };
}
