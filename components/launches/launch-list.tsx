import type { ReactNode } from "react";
import { LineLink } from "@/components/source/reference-list";
import { AgentLink } from "@/components/ui/text-link";
import { groupBy } from "@/lib/model/base/collections";
import { plural } from "@/lib/model/base/text";
import type { LaunchesView } from "@/lib/model/views/references";

const LINES_SHOWN = 3;

/** Each agent that is launched, with the lines that do it. */
export function LaunchList({ launches }: { launches: LaunchesView["launches"] }): ReactNode {
  return (
    <ul className="space-y-2 text-[13px]">
      {[...groupBy(launches, ({ agentId }) => agentId)].map(([id, lines]) => (
        <li key={id}>
          <AgentLink id={id} className="font-medium">
            {lines[0]?.name}
          </AgentLink>
          <div className="text-muted">
            {lines.slice(0, LINES_SHOWN).map(({ reference }) => (
              <LineLink key={`${reference.path}:${reference.line}`} place={reference} />
            ))}
            {lines.length > LINES_SHOWN && (
              <p className="text-xs">and {plural(lines.length - LINES_SHOWN, "more line")}</p>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
