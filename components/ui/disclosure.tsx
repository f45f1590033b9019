import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

interface DisclosureProps {
  summary: ReactNode;
  children: ReactNode;
  id?: string;
  isOpen?: boolean;
  /** Makes it a stop for the list keys; an agent's id also lets it be reviewed. */
  row?: string;
  className?: string;
}

export function Disclosure({ summary, children, id, isOpen, row, className }: DisclosureProps): ReactNode {
  return (
    <details open={isOpen} className="[&[open]>summary>svg]:rotate-90">
      <summary data-row={row} className={clsx("flex list-none items-center gap-2 -outline-offset-2", className)}>
        <ChevronRight size={14} className="shrink-0 text-muted" />
        {summary}
      </summary>
      {/* A link to an id inside a closed disclosure opens it. */}
      <div id={id} className="scroll-mt-12">
        {children}
      </div>
    </details>
  );
}
