import type { ReactNode, RefObject } from "react";
import { RewriteButton } from "@/components/drafts/rewrite-with-claude";
import { KeyHint, shortcutOf } from "@/components/keys/key-hint";
import type { DiffHandle } from "@/components/ui/diff";
import type { Mark } from "@/lib/model/changes/decision";

/** The lines that are left for the reviewer to write, each with the ways to do it. */
export function MarkList({ marks, diff }: { marks: readonly Mark[]; diff: RefObject<DiffHandle | null> }): ReactNode {
  if (marks.length === 0) return null;
  return (
    <ul aria-label="Marked lines" className="space-y-1 border-b bg-amber-soft px-3 py-2 text-[13px]">
      {marks.map(({ line, message, stock, rewrite }) => (
        <li key={line + message} className="flex flex-wrap items-baseline gap-x-4">
          <span className="min-w-64 flex-1">
            <button
              type="button"
              className="link mr-1.5 font-medium"
              onClick={() => diff.current?.focus(line, stock?.old)}
            >
              Edit line {line}
            </button>
            {message}
          </span>
          {stock && (
            <button
              type="button"
              title={stock.sentence}
              aria-label={`Use the stock sentence on line ${line}`}
              aria-keyshortcuts={shortcutOf("useStock")}
              className="link inline-flex items-center gap-1.5 text-xs"
              onClick={() => {
                diff.current?.focus(line, stock.old);
                diff.current?.type(stock.sentence);
              }}
            >
              Use the stock sentence
              <KeyHint action="useStock" />
            </button>
          )}
          {rewrite && <RewriteButton target={rewrite} />}
        </li>
      ))}
    </ul>
  );
}
