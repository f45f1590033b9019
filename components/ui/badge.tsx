import clsx from "clsx";
import type { ReactNode } from "react";
import type { LoadStatus } from "@/lib/model/agents/agent";
import type { Severity } from "@/lib/model/agents/finding";
import { parseVerdict, VERDICTS } from "@/lib/model/reviews/verdict";

export const TONES = {
  neutral: "bg-sunken text-muted",
  accent: "bg-accent-soft text-accent",
  green: "bg-green-soft text-green",
  amber: "bg-amber-soft text-amber",
  red: "bg-red-soft text-red",
} as const;
export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-block max-w-full shrink-0 truncate rounded px-1.5 align-middle text-xs/5 font-medium",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}

export const EFFECT_TONES = { keep: "green", edit: "amber", remove: "red" } as const;

export function VerdictBadge({ verdict }: { verdict: string }): ReactNode {
  const kind = parseVerdict(verdict)?.kind;
  return <Badge tone={kind ? EFFECT_TONES[VERDICTS[kind].effect] : "neutral"}>{verdict}</Badge>;
}

export const SEVERITY_TONES = { blocking: "red", warning: "amber", info: "neutral" } as const;

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  return <Badge tone={SEVERITY_TONES[severity]}>{severity}</Badge>;
}

const STATUS_TONES = { active: "neutral", shadowed: "amber", disabled: "neutral", "not-loaded": "red" } as const;

export function StatusBadge({ status }: { status: LoadStatus }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{status.replace("-", " ")}</Badge>;
}
