import { estimateTokenCount } from "tokenx";
import type { DescriptionReading, SplitDescription } from "@/lib/model/agents/signals";
import { clip, countWords } from "@/lib/model/base/text";
import { anyOf } from "./patterns";
import { splitSentences, WHEN_NOT } from "./sentences";

const QUOTE_LENGTH = 240;

export const WHEN = anyOf(
  /\b(?:use[ds]?|invoked?|call(?:ed)?|run|launch(?:ed)?|activates?d?|dispatch(?:ed)?|spawn(?:ed)?|trigger(?:s|ed)?|delegate)\b[^.\n]{0,60}?\b(?:when(?:ever)?|after|before|if|during|once|proactively)\b/,
  /(?:^|[;:—-] |\bmust be )(?:use[d]?|invoke|call)\b[^.\n]{0,30}?\b(?:for|to|on)\b/,
  /\b(?:triggers?(?: on| include|:)|when to use|(?:best|ideal|useful) (?:for|when))/,
  /\b(?:invoked|called|dispatched|spawned|launched) (?:by|from|via)\b/,
  /^(?:when(?:ever)?|after|before)\b/,
  /(?:とき|時|際|場合|後|前)[にはで、][^。]{0,30}(?:使|起動|呼び出|実行|発動)|(?:に|で)(?:使用|起動|使う)|トリガー/,
  /[时時后後前][^。]{0,20}(?:使用|调用|調用|触发|激活|启用)|用于|用於|(?:主动|必须)[^。]{0,12}(?:使用|用于)|触发/,
  /(?:때|경우|시|후|전)에? [^.]{0,30}(?:사용|호출|실행|활성화)|에 (?:필수 )?사용|트리거/,
);

const HINT_OF_EXAMPLES = /example|assistant|例|예/i;
const BLOCK_OPEN = /<examples?(?:\s[^<>]{0,200})?>/gi;
const LABEL = /(?:(?:usage |some )?examples?(?: [a-z]{1,12}){0,5}|使用例|例|示例|範例|예시|예)(?: \d)?\*{0,2} ?[:：]/;
/** "Examples:" where a sentence could begin. */
const EXAMPLES_LABEL = new RegExp(`(?<=(?:^|[.!?。\\n])[ \\t]{0,8})[*#]{0,3} ?${LABEL.source}`, "i");
const DANGLING_LEAD_IN = anyOf(
  new RegExp(`[*#]{0,3} ?(?:here are |for )?${LABEL.source}\\*{0,2}$`),
  /(?:specifically|for instance|such as|including):$/,
  /(?<=[.!?] )examples?(?: -)?$/,
);
const USER_TURN = /(?<![a-z] )\buser ?[:：]/gi;
const ASSISTANT_TURN = /\bassistant ?[:：]/i;
const DIALOGUE_START = /(?<![a-z] )(?:- )?\b(?:context|user) ?[:：]/i;

export function readDescription(description: string): DescriptionReading {
  const { slim, examples } = splitExamples(description);
  const sentences = splitSentences(slim).map((sentence) => sentence.trim());
  const quote = (sentence: string | undefined): string | null => (sentence ? clip(sentence, QUOTE_LENGTH) : null);
  return {
    when: quote(sentences.find((sentence) => WHEN.test(sentence.split(WHEN_NOT, 1)[0] ?? ""))),
    whenNot: quote(sentences.find((sentence) => WHEN_NOT.test(sentence))),
    examples: { count: countExamples(examples), words: countWords(examples), tokens: estimateTokenCount(examples) },
  };
}

function countExamples(examples: string): number {
  if (examples === "") return 0;
  return examples.match(/<example[\s>]/gi)?.length ?? examples.match(USER_TURN)?.length ?? 1;
}

/** Parts a description from the examples in it. One that is nothing but examples is left whole. */
export function splitExamples(description: string): SplitDescription {
  const cut = HINT_OF_EXAMPLES.test(description) ? (cutBlocks(description) ?? cutTail(description)) : null;
  if (cut === null) return { slim: description, examples: "" };
  const slim = cut.kept
    .map(finishSentence)
    .filter((piece) => piece !== "")
    .join(" ");
  if (slim === "") return { slim: description, examples: "" };
  return { slim, examples: cut.examples.map((example) => example.trim()).join("\n\n") };
}

interface Cut {
  kept: string[];
  examples: string[];
}

function cutBlocks(description: string): Cut | null {
  const cut: Cut = { kept: [], examples: [] };
  let from = 0;
  for (const open of description.matchAll(BLOCK_OPEN)) {
    if (open.index < from) continue;
    const close = /^<examples/i.test(open[0]) ? /<\/examples>/gi : /<\/example>/gi;
    close.lastIndex = open.index;
    const end = close.test(description) ? close.lastIndex : description.length;
    cut.kept.push(description.slice(from, open.index));
    cut.examples.push(description.slice(open.index, end));
    from = end;
  }
  cut.kept.push(description.slice(from));
  return from === 0 ? null : cut;
}

function cutTail(description: string): Cut | null {
  const hasDialogue = description.search(USER_TURN) !== -1 && ASSISTANT_TURN.test(description);
  const starts = [description.search(EXAMPLES_LABEL), hasDialogue ? description.search(DIALOGUE_START) : -1];
  if (starts.every((start) => start === -1)) return null;
  const start = Math.min(...starts.filter((each) => each !== -1));

  // A "when not" that follows the examples still steers delegation, so it stays.
  const tail = splitSentences(description.slice(start));
  const lastTurn = tail.findLastIndex((sentence) => ASSISTANT_TURN.test(sentence));
  const resumed = tail.findIndex((sentence, index) => index > Math.max(lastTurn, 0) && WHEN_NOT.test(sentence));
  const end = resumed === -1 ? tail.length : resumed;
  return { kept: [description.slice(0, start), tail.slice(end).join("")], examples: [tail.slice(0, end).join("")] };
}

/** Drops what only led into an example, and closes the sentence. */
function finishSentence(piece: string): string {
  const text = trimJoints(trimJoints(piece, "-*•").replace(DANGLING_LEAD_IN, ""), ":：,;-*•(");
  if (!/\p{L}/u.test(text)) return "";
  if (/[.!?。！？]["'”’)」]?$/.test(text)) return text;
  return text + (/[\u3040-\u30ff\u4e00-\u9fff]$/.test(text) ? "。" : ".");
}

function trimJoints(text: string, joints: string): string {
  let end = text.length;
  while (end > 0 && (joints.includes(text.charAt(end - 1)) || /\s/.test(text.charAt(end - 1)))) end--;
  return text.slice(0, end).trimStart();
}
