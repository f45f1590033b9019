import type { ReactNode } from "react";
import { AgentLink } from "@/components/ui/text-link";
import { formatNumber } from "@/lib/model/base/text";
import type { OverviewView } from "@/lib/model/views/overview";

export function Heaviest({ agents }: { agents: OverviewView["heaviest"] }): ReactNode {
  if (agents.length === 0) return <p className="text-muted">The host lists none of these agents.</p>;
  const most = Math.max(1, ...agents.map(({ tokens }) => tokens));
  return (
    <ol className="space-y-1.5">
      {agents.map(({ id, label, hostLabel, tokens, isIdle }) => (
        <li key={id} className="grid grid-cols-[minmax(0,2fr)_minmax(0,1fr)_2.5rem] items-center gap-3">
          <span className="flex items-baseline gap-2">
            <AgentLink id={id} className="min-w-0 wrap-anywhere decoration-transparent">
              {label}
            </AgentLink>
            <span className="shrink-0 text-xs text-muted">
              {[hostLabel, isIdle && "idle"].filter(Boolean).join(", ")}
            </span>
          </span>
          <span
            aria-hidden
            className="h-1.5 min-w-px rounded-sm bg-accent"
            style={{ width: `${(100 * tokens) / most}%` }}
          />
          <span className="text-right tabular-nums">{formatNumber(tokens)}</span>
        </li>
      ))}
    </ol>
  );
}
