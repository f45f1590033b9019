import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { Time } from "@/components/ui/time";
import type { ServerAction } from "@/lib/model/base/result";
import { plural } from "@/lib/model/base/text";
import type { ProjectRow } from "@/lib/model/views/projects";

function describeCosts(costs: ProjectRow["costs"]): string {
  if (costs === null) return "Its agents could not be read";
  const parts = costs.map(({ hostLabel, agents, tokens }) => {
    const counted = plural(agents, costs.length > 1 ? `${hostLabel} agent` : "agent");
    return `${counted} of its own, ${plural(tokens, "token")}`;
  });
  return parts.join("; ") || "No agents of its own";
}

export function ProjectList({ rows, open }: { rows: readonly ProjectRow[]; open: ServerAction<string> }): ReactNode {
  return (
    <ul className="space-y-2.5">
      {rows.map(({ path, shownPath, costs, lastUsed }) => (
        <li key={path} className="flex items-center gap-4">
          <div className="min-w-0 flex-1">
            <p title={shownPath} className="truncate font-mono text-[13px]">
              {shownPath}
            </p>
            <p className="text-[13px] text-muted">
              {describeCosts(costs)}
              {lastUsed > 0 && (
                <>
                  {" · last used "}
                  <Time at={lastUsed} format="date" />
                </>
              )}
            </p>
          </div>
          <ActionButton aria-label={`Open ${shownPath}`} action={open.bind(null, path)}>
            Open
          </ActionButton>
        </li>
      ))}
    </ul>
  );
}
