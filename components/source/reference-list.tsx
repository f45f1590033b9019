import type { ReactNode } from "react";
import type { Reference } from "@/lib/model/decision";

export function ReferenceList({ references }: { references: readonly Reference[] }): ReactNode {
  if (references.length === 0)
    return <p className="text-muted">No skill, command, rule, agent, hook or setting was found that names it.</p>;
  return (
    <ul className="space-y-1.5">
      {references.map(({ kind, path, line, text }) => (
        <li key={`${path}:${line}`}>
          <span className="font-mono text-xs">
            {path}:{line}
          </span>{" "}
          <span className="text-xs text-muted">{kind}</span>
          <q className="line-clamp-2 text-[13px] text-muted">{text}</q>
        </li>
      ))}
    </ul>
  );
}
