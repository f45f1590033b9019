import { type Block, isHeading } from "./blocks";
import type { Language, Part } from "./language";
import type { Outline } from "./outline";
import { search } from "./search";

/** How much of a block counts as a sentence's surroundings. */
const NEARBY = 400;
const STARTS_WITH_SCORE = /^\D{0,12}\d/;

/** A text as one of its languages matches it. */
export interface Version {
  language: Language;
  text: string;
}

/** A sentence in its place, and the questions that a wording may ask of it. */
export class Reading {
  readonly versions: Version[];

  constructor(
    readonly text: string,
    private readonly block: Block,
    private readonly outline: Outline,
  ) {
    this.versions = outline
      .detectLanguages(text)
      .map((language) => ({ language, text: language.fold?.(text) ?? text }));
  }

  /** The words of a match, as they were written. */
  quote(match: RegExpExecArray): string {
    return this.text.slice(match.index, match.index + match[0].length).trim();
  }

  within(start: number, end: number): Reading {
    return new Reading(this.text.slice(Math.max(0, start), end), this.block, this.outline);
  }

  find(part: Part): string | undefined {
    for (const { language, text } of this.versions) {
      const match = search(language.parts[part], text);
      if (match) return this.quote(match);
    }
    return undefined;
  }

  has(...parts: Part[]): boolean {
    return parts.some((part) => this.find(part) !== undefined);
  }

  /** In the sentence, the rest of its block, the lead-in or the heading. */
  hasNearby(...parts: Part[]): boolean {
    if (this.has(...parts)) return true;
    const { block, outline } = this;
    const { leadIn, heading } = outline.findNearestTitles(block.first);
    const titles = [leadIn, heading].map((at) => outline.titleAt(at));
    const around = [block.text.slice(0, NEARBY), ...titles];
    return new Reading(around.join("\n"), block, outline).has(...parts);
  }

  isTitle(): boolean {
    return isHeading(this.block) || /[:：]$/.test(this.text);
  }

  isRow(): boolean {
    return this.block.shape === "row";
  }

  isOnConfidenceScale(): boolean {
    return STARTS_WITH_SCORE.test(this.block.text) && this.hasNearby("confidence");
  }

  inReview(): boolean {
    return this.outline.isReviewer();
  }

  isAboutFindings(): boolean {
    return this.has("finding") || this.inReview();
  }
}
