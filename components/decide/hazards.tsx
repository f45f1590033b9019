import { type ReactNode, useState } from "react";
import { KeyHint } from "@/components/keys/key-hint";
import { useKeys } from "@/components/keys/use-keys";
import type { Hazard } from "@/lib/model/changes/hazard";

export interface Acceptance {
  hazards: readonly Hazard[];
  /** True too where there is nothing to accept. */
  isGiven: boolean;
  /** To send with the yes. */
  confirmed: Hazard[];
  toggle(): void;
}

/** It has a key of its own, so pressing the apply key twice cannot give it. It lapses when the diff changes. */
export function useAcceptance(hazards: readonly Hazard[], digest: string): Acceptance {
  const subject = JSON.stringify([digest, hazards]);
  const [accepted, setAccepted] = useState<string | null>(null);
  const isAccepted = accepted === subject;
  const toggle = (): void => setAccepted(isAccepted ? null : subject);
  useKeys({ acceptHazards: hazards.length > 0 && toggle });
  return { hazards, isGiven: isAccepted || hazards.length === 0, confirmed: isAccepted ? [...hazards] : [], toggle };
}

export function Hazards({ acceptance: { hazards, isGiven, toggle } }: { acceptance: Acceptance }): ReactNode {
  if (hazards.length === 0) return null;
  return (
    <section aria-label="Hazards" className="w-full rounded-md bg-red-soft px-3 py-2 text-[13px]">
      <strong className="font-semibold text-red">Before you apply this</strong>
      <ul tabIndex={0} className="max-h-32 list-disc overflow-y-auto pl-5">
        {hazards.map((hazard) => (
          <li key={hazard}>{hazard}</li>
        ))}
      </ul>
      <label className="mt-1 flex w-fit items-center gap-2 font-medium">
        <input type="checkbox" checked={isGiven} onChange={toggle} />I have read this, and accept it
        <KeyHint action="acceptHazards" />
      </label>
    </section>
  );
}
