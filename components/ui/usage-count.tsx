import type { ReactNode } from "react";
import { formatNumber, plural } from "@/lib/model/base/text";
import { type Count, describeCount, type WindowDays } from "@/lib/model/usage";

/** Unknown is never zero: it is a dash that says what was seen. */
export function UsageCount({ count, days }: { count: Count; days: WindowDays }): ReactNode {
  const explanation = describeCount(count, days);
  if (count.kind === "at-least") return <span title={explanation}>{formatNumber(count.launches)}</span>;
  return (
    <span
      role="img"
      aria-label={`Unmeasured: ${explanation}`}
      title={`Unmeasured: ${explanation}`}
      className="cursor-help whitespace-nowrap text-muted"
    >
      {count.seen + count.coveredDays > 0 && (
        <span className="mr-1.5 text-xs">
          {count.coveredDays > 0 ? `${count.seen} in ${plural(count.coveredDays, "day")}` : `${count.seen} seen`}
        </span>
      )}
      —
    </span>
  );
}
