import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import type { Reference } from "@/lib/model/changes/decision";

/** Any more would push a decision's diff off the screen. */
const SHOWN_AT_ONCE = 4;

export function ReferenceList({ references }: { references: readonly Reference[] }): ReactNode {
  if (references.length === 0)
    return <p className="text-muted">No skill, command, rule, agent, hook or setting was found that names it.</p>;
  const rest = references.slice(SHOWN_AT_ONCE);
  return (
    <div className="@container text-[13px]">
      <Rows references={references.slice(0, SHOWN_AT_ONCE)} />
      {rest.length > 0 && (
        <Disclosure summary={`${rest.length} more`} className="text-muted">
          <Rows references={rest} />
        </Disclosure>
      )}
    </div>
  );
}

function Rows({ references }: { references: readonly Reference[] }): ReactNode {
  return (
    <ul>
      {references.map(({ kind, path, line, text }) => (
        <li key={`${path}:${line}`} className="items-baseline gap-3 py-0.5 @xl:flex">
          <span title={kind} className="max-w-2/3 shrink-0 font-mono text-xs">
            {path}:{line}
          </span>
          <q title={text} className="block min-w-0 truncate text-muted">
            {text}
          </q>
        </li>
      ))}
    </ul>
  );
}
