import type { Language } from "../language";
import type { Outline } from "../outline";
import { chinese } from "./chinese";
import { english } from "./english";
import { japanese } from "./japanese";
import { korean } from "./korean";
import type { Phrasebook } from "./phrasebook";

export const PHRASEBOOKS: Record<Language["id"], Phrasebook> = { en: english, ja: japanese, zh: chinese, ko: korean };

export function bookFor(text: string, outline: Outline): Phrasebook {
  return PHRASEBOOKS[outline.detectLanguages(text)[0].id];
}
