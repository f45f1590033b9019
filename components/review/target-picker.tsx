import clsx from "clsx";
import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/model/base/text";
import type { MergeTarget } from "@/lib/model/reviews/pressure-test";

const SHOWN = 7;

interface TargetPickerProps {
  targets: readonly MergeTarget[];
  /** Ids that lead the list. */
  nearest: readonly string[];
  onChoose(target: MergeTarget): void;
}

export function TargetPicker({ targets, nearest, onChoose }: TargetPickerProps): ReactNode {
  const [query, setQuery] = useState("");
  const [index, setIndex] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const id = useId();
  useLayoutEffect(() => input.current?.focus(), []);
  if (targets.length === 0) return <Notice tone="amber">No other agent can take it in. Choose another verdict.</Notice>;

  const wanted = query.trim().toLowerCase();
  const rank = (target: MergeTarget): number => {
    if (target.name.toLowerCase() === wanted) return -1;
    return nearest.includes(target.id) ? nearest.indexOf(target.id) : nearest.length;
  };
  const matches = targets
    .filter(({ name }) => name.toLowerCase().includes(wanted))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, SHOWN);
  const current = matches[index];

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setIndex((index + step + matches.length) % Math.max(matches.length, 1));
    else if (event.key === "Enter" && current && !event.nativeEvent.isComposing) onChoose(current);
    else return;
    event.preventDefault();
  }

  return (
    <div>
      <label htmlFor={id} className="mb-1 block text-xs font-medium text-muted">
        Merge into which agent?
      </label>
      <input
        ref={input}
        id={id}
        role="combobox"
        aria-expanded={matches.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={current && `${id}-${current.id}`}
        autoComplete="off"
        placeholder="Type to narrow, Enter to choose"
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setIndex(0);
        }}
        onKeyDown={onKeyDown}
        className="field h-8 w-full text-[13px]"
      />
      <div id={`${id}-list`} role="listbox" aria-label="Agents" hidden={matches.length === 0} className="mt-1.5">
        {matches.map((target) => (
          <button
            key={target.id}
            id={`${id}-${target.id}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={target === current}
            onClick={() => onChoose(target)}
            className={clsx(
              "flex w-full justify-between gap-4 rounded-md px-2.5 py-1 text-left",
              target === current ? "bg-accent-soft" : "hover:bg-sunken",
            )}
          >
            <span className="truncate">{target.name}</span>
            <span className="shrink-0 text-xs/5 text-muted">
              {nearest.includes(target.id) && "similar, "}
              {plural(target.descWords, "word")}
            </span>
          </button>
        ))}
      </div>
      {matches.length === 0 && (
        <p className="mt-2 text-[13px] text-muted">No agent of that name can be edited and is staying.</p>
      )}
    </div>
  );
}
