import { type Block, blockAt, markerOf, shapeOf } from "./blocks";
import type { Language } from "./language";
import { hasKana, languagesOf } from "./languages/choose";
import { search } from "./search";

const FENCE = /^\s*(`{3,}|~{3,})\s*([\w+-]*)/;
/** Fences that hold prompts and templates, which an agent obeys like the text around them. */
const PROSE_FENCES = new Set(["", "text", "txt", "markdown", "md", "xml", "prompt"]);
const INTRODUCES = /(?:[:：][*_]{0,2}|^\*\*[^*]+\*\*)$/;
/** A prompt names its role at the start. */
const OPENING_LENGTH = 500;
const REVIEW_TERMS = /\bfindings\b|\bseverity\b|指摘|重大度|严重|嚴重|심각도/gi;
const REVIEW_TERMS_NEEDED = 3;
const FAULT_TERMS =
  /\b(?:findings?|severity|issues|bugs|vulnerabilities)\b|指摘|問題|重大度|问题|严重|嚴重|이슈|문제|심각도/gi;
/** Any long prompt names a review or a finding somewhere. A reviewer's comes back to faults at least this often. */
const CHARACTERS_PER_FAULT_TERM = { named: 2_500, unnamed: 1_200 };
const TITLE_LINE = /^\s*(?:#{1,6} |<\/?[\w-]+>\s*$)/;
/** Context is sought this far and no further, which keeps the work linear. */
const CONTEXT_LINES = 60;
const CONTEXT_LENGTH = 300;

/** A body's lines and their context. Most bodies hold no order, so the context is worked out on demand. */
export class Outline {
  private splitBody?: string[];
  private codeLines?: Set<number>;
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

  isCode(index: number): boolean {
    this.codeLines ??= codeLinesOf(this.lines);
    return this.codeLines.has(index);
  }

  /** The heading or opening tag that a line stands under. */
  headingOf(index: number): number | undefined {
    const found = this.findAbove(index, (line) => TITLE_LINE.test(line));
    return found === undefined || this.lines[found]?.includes("</") ? undefined : found;
  }

  /** The line that introduces an item's list, or the head of a row's table. */
  leadInOf(index: number): number | undefined {
    const own = this.lines[index]?.slice(0, CONTEXT_LENGTH) ?? "";
    if (shapeOf(own) === "row") {
      return (this.findAbove(index, (line) => !line.trimStart().startsWith("|")) ?? -1) + 1;
    }
    const depth = depthOf(own);
    const found = this.findAbove(index, (line) => {
      return line.trim() !== "" && depthOf(line) < depth + (shapeOf(line) === "item" ? 0 : 1);
    });
    return INTRODUCES.test(this.lines[found ?? -1]?.slice(-CONTEXT_LENGTH).trim() ?? "") ? found : undefined;
  }

  private findAbove(index: number, test: (start: string) => boolean): number | undefined {
    for (let above = index - 1; above >= Math.max(0, index - CONTEXT_LINES); above--) {
      if (test(this.lines[above]?.slice(0, CONTEXT_LENGTH) ?? "")) return above;
    }
    return undefined;
  }

  /** The words of a heading or a lead-in. */
  titleAt(index: number | undefined): string {
    const line = (index === undefined ? "" : (this.lines[index] ?? "")).slice(-CONTEXT_LENGTH);
    return line
      .slice(markerOf(line).length)
      .replace(/[*_<>]+/g, " ")
      .trim();
  }

  languagesOf(text: string): [Language, ...Language[]] {
    return languagesOf(text, () => {
      this.japanese ??= hasKana(this.body);
      return this.japanese;
    });
  }

  /** Whether the agent's job is to find fault. "Be conservative" means something else to a builder. */
  isReviewer(): boolean {
    if (this.reviewer === undefined) {
      const opening = this.body.slice(0, OPENING_LENGTH);
      const saysSo = this.languagesOf(opening).some(({ parts, fold }) =>
        search(parts.review, fold?.(opening) ?? opening),
      );
      const countOf = (terms: RegExp): number => this.body.match(terms)?.length ?? 0;
      const spacing = CHARACTERS_PER_FAULT_TERM[saysSo ? "named" : "unnamed"];
      this.reviewer =
        (saysSo || countOf(REVIEW_TERMS) >= REVIEW_TERMS_NEEDED) &&
        countOf(FAULT_TERMS) >= Math.floor(this.body.length / spacing);
    }
    return this.reviewer;
  }
}

function codeLinesOf(lines: readonly string[]): Set<number> {
  const code = new Set<number>();
  let open: { fence: string; isCode: boolean } | undefined;
  lines.forEach((line, index) => {
    const [, fence, language = ""] = line.includes("```") || line.includes("~~~") ? (FENCE.exec(line) ?? []) : [];
    if (fence && !open) open = { fence, isCode: !PROSE_FENCES.has(language.toLowerCase()) };
    else if (open && language === "" && fence?.startsWith(open.fence)) open = undefined;
    if (open?.isCode) code.add(index);
  });
  return code;
}

function depthOf(line: string): number {
  return line.length - line.trimStart().length;
}
