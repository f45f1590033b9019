"use client";

import { useRouter } from "next/navigation";
import { useKeys } from "./use-keys";

/** Moves the focus among the page's `data-row` elements. One that has an agent's id there can be reviewed. */
export function RowKeys(): null {
  const router = useRouter();
  const rows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("[data-row]")];
  const currentIndex = (): number =>
    rows().findLastIndex((row) => row.contains(document.activeElement) || isBefore(row, document.activeElement));

  useKeys({
    nextRow: () => rows()[currentIndex() + 1]?.focus(),
    previousRow: () => rows()[currentIndex() - 1]?.focus(),
    reviewRow(): void {
      const agentId = rows()[currentIndex()]?.dataset.row;
      if (agentId) router.push(`/review/${agentId}`);
    },
  });
  return null;
}

function isBefore(row: Element, other: Element | null): boolean {
  return other !== null && (row.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}
