import clsx from "clsx";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { MarkedText } from "@/components/ui/marked-text";
import { AgentLink } from "@/components/ui/text-link";
import { plural } from "@/lib/model/base/text";
import { type Clue, isOpenFlag, type Neighbour } from "@/lib/model/reviews/review-view";
import { describeCount } from "@/lib/model/usage";

interface ClueListProps {
  clues: readonly Clue[];
  current: Clue | undefined;
  onPick(clue: Clue): void;
}

export function ClueList({ clues, current, onPick }: ClueListProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const [isUnfolded, setUnfolded] = useState(false);
  const folded = clues.filter(({ isFolded }) => isFolded).length;
  useEffect(() => {
    const row = current && list.current?.querySelector<HTMLElement>("[data-current=true]");
    if (row) list.current?.scrollTo({ top: row.offsetTop - 48 });
  }, [current]);

  return (
    <ul
      ref={list}
      tabIndex={0}
      aria-label="Evidence"
      className="relative max-h-[34vh] space-y-1 overflow-y-auto text-[13px]"
    >
      {clues
        .filter((clue) => isUnfolded || !clue.isFolded || clue === current)
        .map((clue) => (
          <li
            key={`${clue.place?.line}:${clue.text}:${clue.quote}:${clue.neighbour?.id}`}
            data-current={clue === current}
            className={clsx(
              "rounded-sm border-l-2 px-2.5 py-1",
              isOpenFlag(clue) ? "bg-amber-soft" : "bg-page",
              clue.candidate?.dismissed && "text-muted",
              clue === current ? (isOpenFlag(clue) ? "border-amber" : "border-edge") : "border-transparent",
            )}
          >
            {clue.place && (
              <button type="button" onClick={() => onPick(clue)} className="link mr-1.5 font-medium">
                Line {clue.place.line}
              </button>
            )}
            {clue.neighbour ? <NeighbourClue text={clue.text} neighbour={clue.neighbour} /> : clue.text}
            {clue.candidate?.dismissed && <em> (dismissed)</em>}
            {clue.quote && <q className="line-clamp-2 font-mono text-xs/5">{clue.quote}</q>}
            {clue === current && clue.why && <p className="text-xs/5 text-muted">{clue.why}</p>}
          </li>
        ))}
      {folded > 0 && (
        <li className="px-3 py-1">
          <button type="button" aria-expanded={isUnfolded} className="link" onClick={() => setUnfolded(!isUnfolded)}>
            {isUnfolded ? "Hide" : "Show"} {plural(folded, "shouted rule")} about paths, formats or safety
          </button>
        </li>
      )}
    </ul>
  );
}

function NeighbourClue({ text, neighbour }: { text: string; neighbour: Neighbour }): ReactNode {
  return (
    <>
      <span className="flex flex-wrap items-baseline gap-x-2">
        <AgentLink id={neighbour.id} className="font-medium">
          {neighbour.name}
        </AgentLink>
        <span className="text-muted">{text}</span>
        {neighbour.usage && (
          <span className="ml-auto text-xs text-muted">Launches: {describeCount(neighbour.usage, 90)}</span>
        )}
      </span>
      <span className="line-clamp-4 [&_mark]:font-semibold">
        <MarkedText text={neighbour.description} terms={neighbour.sharedTerms} />
      </span>
    </>
  );
}
