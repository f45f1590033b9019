import { type ReactNode, useState } from "react";
import { Modal } from "@/components/ui/modal";
import { ASPECTS, listAspects } from "@/lib/model/agents/copies";
import type { CopiesView } from "@/lib/model/views/copies";
import { SideBySide } from "./side-by-side";

/** Says that an agent is kept for other hosts too, and opens the comparison. */
export function Copies({ name, copies }: { name: string; copies: CopiesView | null }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!copies) return null;
  const { own, others } = copies;
  const differs = ASPECTS.filter((aspect) => others.some((copy) => copy.differs.includes(aspect)));
  const isWordedApart = others.some((copy) => copy.isWordedApart);
  const known = ASPECTS.filter((aspect) =>
    aspect === "body"
      ? !isWordedApart
      : aspect !== "writes" || [own, ...others].every(({ canWrite }) => canWrite !== null),
  );
  return (
    <section aria-label="Copies" className="panel px-4 py-2.5 text-[13px]">
      <span className="font-medium">
        This is the {own.hostLabel} copy. It is also kept for {others.map(({ hostLabel }) => hostLabel).join(", ")}.
      </span>{" "}
      {differs.length > 0 ? `They differ in ${listAspects(differs)}.` : `They agree in ${listAspects(known)}.`}{" "}
      {isWordedApart && "Their words around the shared prompt are not all the same. "}
      <button type="button" className="link" onClick={() => setOpen(true)}>
        Compare side by side
      </button>
      <Modal title={`${name}, as each host has it`} isOpen={isOpen} onClose={() => setOpen(false)} isWide>
        <SideBySide copies={copies} />
      </Modal>
    </section>
  );
}
