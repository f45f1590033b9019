import type { ReactNode } from "react";
import { formatNumber } from "@/lib/model/base/text";
import type { RunCost } from "@/lib/model/run-cost";

export const TOKENS_EXPLAINED =
  "Tokens are all that the model read and wrote, including what it read again from its cache, which is often most of them.";

export function Figure<Value>({ value, format }: { value: Value | null; format(value: Value): string }): ReactNode {
  if (value !== null) return format(value);
  return (
    <span className="text-muted" role="img" aria-label="not recorded" title="Not recorded">
      —
    </span>
  );
}

/** With the launches on each, where there are several. */
export function Models({ models }: Pick<RunCost, "models">): ReactNode {
  const names = models.map(({ name, launches }) => (models.length > 1 ? `${name} (${formatNumber(launches)})` : name));
  return <Figure value={names.join(", ") || null} format={String} />;
}
