import type { ReactNode } from "react";
import { Fact, Facts } from "@/components/ui/page";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { Sending } from "@/lib/model/reviews/model-draft";

/** Shown before any text leaves the machine. */
export function WhatIsSent({ sending: { agents, characters, what, where, program } }: { sending: Sending }): ReactNode {
  return (
    <Facts>
      <Fact label="What">
        <ul className="list-disc pl-4">
          {what.map((part) => (
            <li key={part}>{part}</li>
          ))}
        </ul>
      </Fact>
      <Fact label="How much">
        About {formatNumber(characters)} characters, in {plural(agents, "call")}
      </Fact>
      <Fact label="Where">
        {where} {program && <code className="text-xs text-muted">{program}</code>}
      </Fact>
    </Facts>
  );
}
