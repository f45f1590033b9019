import type { ReactNode } from "react";
import { describeGrant } from "@/lib/model/agents/agent";
import { plural } from "@/lib/model/base/text";
import type { OtherReading } from "@/lib/model/reviews/review-view";

/** How each of the other hosts in use reads this same file. */
export function OtherHosts({ readings }: { readings: readonly OtherReading[] }): ReactNode {
  if (readings.length === 0) return null;
  return (
    <section aria-label="Other hosts" className="panel space-y-1.5 px-4 py-2.5 text-[13px]">
      {readings.map((reading) => (
        <p key={reading.hostLabel}>
          <span className="font-medium">{reading.hostLabel} reads this file too.</span> {describeReading(reading)}
        </p>
      ))}
    </section>
  );
}

function describeReading({ name, statusReason, listingTokens, grant }: OtherReading): string {
  if (statusReason) return `There it is not in use: ${statusReason}`;
  const listing =
    listingTokens > 0 ? `is listed as ${name}, for about ${plural(listingTokens, "token")}` : "is not listed";
  return `There it ${listing}, and gets ${describeGrant(grant)}. Removing the file removes it there too.`;
}
