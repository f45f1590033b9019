"use client";

import clsx from "clsx";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { SEVERITY_TONES, TONES } from "@/components/ui/badge";
import { fileLineOf, formatNumber, type LineSpan, type Passage, plural } from "@/lib/model/base/text";
import type { Place } from "@/lib/model/reviews/review";
import type { PlacedFinding, SourceView } from "@/lib/model/reviews/review-view";

const MAX_LINES = 5_000;
const HEADINGS = { resident: "Loaded every session", body: "Loaded at launch" };
const NONE: never[] = [];

interface SourcePaneProps {
  source: SourceView;
  /** Lines to tint. */
  marked?: readonly Place[];
  /** The line to bring into view, or "resident" for the description. */
  focus?: Place | "resident" | null;
  /** Shown under their lines. */
  findings?: readonly PlacedFinding[];
}

/** An agent's text, split into what every session pays for and what loads at launch. */
export function SourcePane({ source, marked = NONE, focus = null, findings = NONE }: SourcePaneProps): ReactNode {
  const pane = useRef<HTMLDivElement>(null);
  const { resident, residentLines, passages, headings = HEADINGS } = source;
  const [first] = passages;
  const isResident = (place: Place): boolean => place.path === first?.path && isWithin(place.line, residentLines);
  const isResidentFocused = focus === "resident" || (focus !== null && isResident(focus));

  useEffect(() => {
    const scroller = pane.current?.parentElement;
    const target = focus && pane.current?.querySelector("[data-focus=true]");
    if (!scroller || !target) return;
    // Only the pane moves: scrollIntoView would drag the page along where the panes are stacked.
    const offset = target.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    scroller.scrollBy({ top: offset - scroller.clientHeight / 3 });
  }, [focus]);

  return (
    <div ref={pane} className="pb-4 font-mono text-[12.5px]/[1.65]">
      <Heading title={resident.isListed ? headings.resident : "Description, not listed"}>
        {plural(resident.words, "word")}
        {resident.isListed && `, about ${plural(resident.tokens, "token")}`}
      </Heading>
      <div
        data-focus={isResidentFocused}
        className={clsx(
          "flex border-l-2 py-1",
          isResidentFocused ? "border-accent bg-accent-soft" : "border-transparent",
        )}
      >
        <LineNumber line={residentLines?.start} />
        <p className="min-w-0 flex-1 pr-5 font-sans text-sm/relaxed whitespace-pre-wrap">
          {resident.description.trim() || <span className="text-muted">The host reads no description.</span>}
          {resident.note && <span className="mt-1 block text-xs text-muted">{resident.note}</span>}
        </p>
      </div>
      <Findings findings={findings.filter(isResident)} />

      <Heading title={headings.body}>{plural(source.bodyLines, "line")} of body</Heading>
      {passages.map((passage) => (
        <PassageLines
          key={`${passage.path}:${passage.firstLine}:${passage.folded}`}
          passage={passage}
          isNamed={passage !== first}
          hidden={passage === first ? residentLines : null}
          marked={marked}
          focus={focus === "resident" || isResidentFocused ? null : focus}
          findings={findings}
        />
      ))}
    </div>
  );
}

function isWithin(line: number, span: LineSpan | null): boolean {
  return span !== null && line >= span.start && line <= span.end;
}

function Heading({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex items-baseline justify-between px-5 pt-4 pb-2 font-sans">
      <h2 className="eyebrow">{title}</h2>
      <span className="text-xs text-muted tabular-nums">{children}</span>
    </div>
  );
}

interface PassageLinesProps {
  passage: Passage;
  isNamed: boolean;
  hidden: LineSpan | null;
  marked: readonly Place[];
  focus: Place | null;
  findings: readonly PlacedFinding[];
}

function PassageLines({ passage, isNamed, hidden, marked, focus, findings }: PassageLinesProps): ReactNode {
  const texts = passage.text.replace(/\n$/, "").split("\n");
  const lines = texts
    .slice(0, MAX_LINES)
    .map((text, index) => ({ text, own: index + 1, line: fileLineOf(passage, index + 1) }));
  const markedLines = new Set(marked.filter(({ path }) => path === passage.path).map(({ line }) => line));
  return (
    <div>
      {isNamed && (
        <p className="mt-3 border-t px-5 pt-3 pb-1 text-xs text-muted">
          {passage.folded ? `The prompt on line ${passage.firstLine} of ` : ""}
          {passage.path}
        </p>
      )}
      {lines.map(({ text, own, line }) => {
        if (isWithin(line, hidden)) return null;
        const here = passage.folded
          ? NONE
          : findings.filter((finding) => finding.path === passage.path && finding.line === line);
        const isFocused = focus?.path === passage.path && focus.line === line;
        return (
          <Line
            key={own}
            line={passage.folded ? undefined : line}
            text={text}
            isMarked={markedLines.has(line)}
            isFocused={isFocused}
            findings={here.length > 0 ? here : NONE}
          />
        );
      })}
      {texts.length > MAX_LINES && (
        <p className="px-5 pt-2 font-sans text-muted">
          {formatNumber(texts.length - MAX_LINES)} more lines are in the file.
        </p>
      )}
    </div>
  );
}

interface LineProps {
  line: number | undefined;
  text: string;
  isMarked: boolean;
  isFocused: boolean;
  findings: readonly PlacedFinding[];
}

const Line = memo(function Line({ line, text, isMarked, isFocused, findings }: LineProps): ReactNode {
  return (
    <>
      <div
        data-focus={isFocused}
        className={clsx(
          "flex border-l-2",
          isFocused ? "border-amber" : "border-transparent",
          (isMarked || isFocused) && "bg-amber-soft",
        )}
      >
        <LineNumber line={line} />
        <span className={clsx("min-w-0 flex-1 pr-5 whitespace-pre-wrap", /^#{1,6} /.test(text) && "font-semibold")}>
          {text || "\n"}
        </span>
      </div>
      <Findings findings={findings} />
    </>
  );
});

function LineNumber({ line }: { line: number | undefined }): ReactNode {
  return (
    <span className="w-12 shrink-0 pr-4 text-right text-xs/[20.5px] text-muted tabular-nums select-none">{line}</span>
  );
}

function Findings({ findings }: { findings: readonly PlacedFinding[] }): ReactNode {
  return findings.map(({ rule, severity, message }) => (
    <p
      key={rule + message}
      className={clsx("my-1 mr-5 ml-12 rounded-md px-3 py-1.5 font-sans text-[13px]", TONES[SEVERITY_TONES[severity]])}
    >
      <strong className="font-semibold">{severity}</strong> <span className="text-ink">{message}</span>{" "}
      <a href={`/rules#${rule}`} className="link font-mono text-xs">
        {rule}
      </a>
    </p>
  ));
}
