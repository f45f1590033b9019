import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { DraftedAnswer } from "@/lib/model/reviews/model-draft";

interface DraftedProps {
  isStale: boolean;
  onTake(): void;
  children: ReactNode;
}

/** A model's suggestion. It counts for nothing until the reviewer takes it. */
export function Drafted({ isStale, onTake, children }: DraftedProps): ReactNode {
  useKeys({ take: onTake });
  return (
    <div className="flex items-center gap-3 rounded-md bg-accent-soft py-2 pr-2 pl-3 text-[13px]">
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-1.5 text-xs font-medium text-accent">
          <Sparkles size={12} />
          Model-drafted
          {isStale && <Badge tone="amber">stale: the file has changed since</Badge>}
        </p>
        {children}
      </div>
      <Button hint="take" onClick={onTake}>
        Take
      </Button>
    </div>
  );
}

export function DraftedEvidence({
  answer: { value, evidence, place, quote, isMisquoted },
}: {
  answer: DraftedAnswer;
}): ReactNode {
  return (
    <>
      <p>
        <strong className="font-semibold">{value === "yes" ? "Yes" : "No"}:</strong> {evidence}
      </p>
      {(place || quote) && (
        <p className="text-xs/5 text-muted">
          {place && `Line ${place.line} `}
          {quote && <q className="font-mono">{quote}</q>}{" "}
          {isMisquoted && <Badge tone="red">not on the cited line</Badge>}
        </p>
      )}
    </>
  );
}
