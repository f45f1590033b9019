import type { ReactNode } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/lib/model/base/text";
import type { QueueOrder } from "@/lib/model/reviews/audit";
import type { ReviewView } from "@/lib/model/reviews/review-view";

const ORDER_LABELS: Record<QueueOrder, string> = { attention: "Most to look at first", tokens: "Most tokens first" };

interface QueueProgressProps {
  queue: ReviewView["queue"];
  onOrder(order: QueueOrder): void;
}

export function QueueProgress({ queue, onOrder }: QueueProgressProps): ReactNode {
  const { position, length, done, order, minutesLeft, tokensLeft } = queue;
  const other = order === "tokens" ? "attention" : "tokens";
  useKeys({ queueOrder: () => onOrder(other) });
  return (
    <>
      <Button
        look="quiet"
        hint="queueOrder"
        className="-my-1.5"
        title={`Change to: ${ORDER_LABELS[other]}`}
        onClick={() => onOrder(other)}
      >
        {ORDER_LABELS[order]}
      </Button>
      <span className="text-[13px] tabular-nums">
        {position === null ? "Not in the queue" : `${position} of ${length}`}
      </span>
      {done < length && (order === "tokens" || minutesLeft !== null) && (
        <span className="text-xs text-muted tabular-nums">
          {[
            order === "tokens" && `${formatNumber(tokensLeft)} tokens still to review`,
            minutesLeft !== null && `about ${describeMinutes(minutesLeft)} left at your pace`,
          ]
            .filter(Boolean)
            .join(", ")}
        </span>
      )}
    </>
  );
}

function describeMinutes(minutes: number): string {
  return minutes < 90 ? `${minutes} min` : `${Math.round(minutes / 30) / 2} hours`;
}
