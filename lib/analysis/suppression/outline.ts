import { type MarkdownBlock, mapFences } from "@/lib/documents/markdown";
import { CONTEXT_LENGTH, readMarker } from "@/lib/documents/markdown-lines";
import { type Block, blockAt } from "./blocks";
import type { Language } from "./language";
import { detectLanguages, hasKana } from "./languages/choose";
import { search } from "./search";
import { mapTitles, NO_TITLES, PROSE_FENCES, type Titles } from "./titles";

/** A prompt names its role at the start. */
const OPENING_LENGTH = 500;
const REVIEW_TERMS = /\bfindings\b|\bseverity\b|指摘|重大度|严重|嚴重|심각도/gi;
const REVIEW_TERMS_NEEDED = 3;
const FAULT_TERMS =
  /\b(?:findings?|severity|issues|bugs|vulnerabilities)\b|指摘|問題|重大度|问题|严重|嚴重|이슈|문제|심각도/gi;
/** Any long prompt names a review or a finding somewhere. A reviewer's comes back to faults at least this often. */
const CHARACTERS_PER_FAULT_TERM = { named: 2_500, unnamed: 1_200 };
const TOP_HEADING = /^#{1,6} /;
/** In lines. A section's ends are sought no further, which keeps the work linear. */
const LONGEST_SECTION = 200;

/** A body's lines and their context. Most bodies hold no order, so the context is worked out on demand. */
export class Outline {
  private splitBody?: string[];
  private fences?: ReadonlyMap<number, MarkdownBlock>;
  private titles?: readonly Titles[];
  private readonly sections = new Map<number, readonly Titles[]>();
  private reviewer?: boolean;
  private japanese?: boolean;

  constructor(readonly body: string) {}

  get lines(): readonly string[] {
    this.splitBody ??= this.body.split("\n");
    return this.splitBody;
  }

  blockAt(index: number): Block {
    return blockAt(this.lines, index);
  }

  findFence(index: number): MarkdownBlock | undefined {
    this.fences ??= mapFences(this.body);
    return this.fences.get(index + 1);
  }

  /** A fence that never closes is a slip, and must not hide the orders after it. */
  isCode(index: number): boolean {
    const fence = this.findFence(index);
    return fence?.kind === "fence" && !PROSE_FENCES.has(fence.title);
  }

  findTitles(index: number): Titles {
    this.titles ??= mapTitles(this.body);
    return this.titles[index] ?? NO_TITLES;
  }

  /** A line's nearest lead-in and heading. Where its section holds both, no more of the body is parsed. */
  findNearestTitles(index: number): { leadIn: number | undefined; heading: number | undefined } {
    const opensSection = (at: number): boolean => TOP_HEADING.test(this.lines[at] ?? "") && !this.findFence(at);
    let [start, end] = [index, index + 1];
    while (start > 0 && index - start < LONGEST_SECTION && !opensSection(start)) start--;
    while (end < this.lines.length && end - start < LONGEST_SECTION && !opensSection(end)) end++;
    if (end - start < LONGEST_SECTION) {
      const section = this.sections.get(start) ?? mapTitles(this.lines.slice(start, end).join("\n"));
      this.sections.set(start, section);
      const { leadIns, headings } = section[index - start] ?? NO_TITLES;
      const [leadIn, heading] = [leadIns[0], headings[0]].map((at) => (at === undefined ? at : at + start));
      if (heading !== undefined || start === 0) return { leadIn, heading };
    }
    const { leadIns, headings } = this.findTitles(index);
    return { leadIn: leadIns[0], heading: headings[0] };
  }

  /** The words of a heading or a lead-in. */
  titleAt(index: number | undefined): string {
    const line = (index === undefined ? "" : (this.lines[index] ?? "")).slice(-CONTEXT_LENGTH);
    return line
      .slice(readMarker(line).length)
      .replace(/[*_<>]+/g, " ")
      .trim();
  }

  detectLanguages(text: string): [Language, ...Language[]] {
    return detectLanguages(text, () => {
      this.japanese ??= hasKana(this.body);
      return this.japanese;
    });
  }

  /** Whether the agent's job is to find fault. "Be conservative" means something else to a builder. */
  isReviewer(): boolean {
    if (this.reviewer === undefined) {
      const opening = this.body.slice(0, OPENING_LENGTH);
      const saysSo = this.detectLanguages(opening).some(({ parts, fold }) =>
        search(parts.review, fold?.(opening) ?? opening),
      );
      const count = (terms: RegExp): number => this.body.match(terms)?.length ?? 0;
      const spacing = CHARACTERS_PER_FAULT_TERM[saysSo ? "named" : "unnamed"];
      this.reviewer =
        (saysSo || count(REVIEW_TERMS) >= REVIEW_TERMS_NEEDED) &&
        count(FAULT_TERMS) >= Math.floor(this.body.length / spacing);
    }
    return this.reviewer;
  }
}
