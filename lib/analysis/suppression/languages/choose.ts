import type { Language } from "../language";
import { chinese } from "./chinese";
import { english } from "./english";
import { japanese } from "./japanese";
import { korean } from "./korean";

export const CJK = /[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]/;
const HANGUL = /[\uac00-\ud7af]/;
const KANA = /[\u3040-\u30ff]/;

/** The languages that `text` may be in, likeliest first. English terms turn up in all of them. */
export function detectLanguages(text: string, isJapaneseBody: () => boolean): [Language, ...Language[]] {
  if (!CJK.test(text)) return [english];
  if (HANGUL.test(text)) return [korean, english];
  return [hasKana(text) || isJapaneseBody() ? japanese : chinese, english];
}

export function hasKana(text: string): boolean {
  return KANA.test(text);
}
