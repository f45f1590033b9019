import type { ReactNode } from "react";
import { Fact } from "@/components/ui/page";
import { formatNumber } from "@/lib/model/base/text";
import type { BeforeAfter, Outcome } from "@/lib/model/changes/decision";

function Shift({ figure: { before, after }, unit }: { figure: BeforeAfter; unit: string }): ReactNode {
  return (
    <span className="tabular-nums">
      {before !== after && <span className="text-muted">{formatNumber(before)} → </span>}
      {formatNumber(after)} {unit}
    </span>
  );
}

/** Rows for a `Facts` list. */
export function OutcomeFacts({ outcome }: { outcome: Outcome }): ReactNode {
  const { cures, breaks, descWords, listingTokens, totalDescWords } = outcome;
  return (
    <>
      {cures.length > 0 && (
        <Fact label="Cures">
          <Lines lines={cures} className="text-green" />
        </Fact>
      )}
      <Fact label="Breaks">
        {breaks.length > 0 ? <Lines lines={breaks} className="text-red" /> : "Nothing that the scan can see"}
      </Fact>
      <Fact label="This agent">
        <Shift figure={descWords} unit="words" />, <Shift figure={listingTokens} unit="tokens" />
      </Fact>
      <Fact label="New total">
        <Shift figure={totalDescWords} unit="words" />
      </Fact>
    </>
  );
}

export function Lines({ lines, className }: { lines: readonly string[]; className?: string }): ReactNode {
  return (
    <ul className={className}>
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
