import type { ReactNode } from "react";
import { formatNumber } from "@/lib/model/base/text";
import type { Share } from "@/lib/model/views/agents";
import { TextLink } from "./text-link";

export function Bars({ shares }: { shares: readonly Share[] }): ReactNode {
  const most = Math.max(1, ...shares.map(({ words }) => words));
  return (
    <ol className="space-y-1.5">
      {shares.map(({ label, href, words, agents }) => (
        <li key={href} className="grid grid-cols-[minmax(0,4fr)_minmax(0,3fr)_3rem] items-center gap-3">
          <span className="truncate">
            <TextLink href={href} className="decoration-transparent">
              {label}
            </TextLink>
            {agents > 1 && <span className="ml-2 text-xs text-muted">{formatNumber(agents)} agents</span>}
          </span>
          <span
            aria-hidden
            className="h-2 min-w-px rounded-r-sm bg-accent/70"
            style={{ width: `${(100 * words) / most}%` }}
          />
          <span className="text-right tabular-nums">{formatNumber(words)}</span>
        </li>
      ))}
    </ol>
  );
}
