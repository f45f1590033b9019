"use client";

import { Download } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { download } from "@/components/ui/download";
import { formatSummary, SUMMARY_FORMATS, type Summary, type SummaryFormat } from "@/lib/model/ledger/summary";

const LABELS: Record<SummaryFormat, string> = { md: "Markdown", json: "JSON", csv: "CSV" };

function exportAs(summary: Summary, format: SummaryFormat): void {
  // Without the mark, Excel reads a CSV in the system's old code page.
  const blob = new Blob([format === "csv" ? "\uFEFF" : "", formatSummary(summary, format), "\n"]);
  download(`agent-stocktake.${format}`, blob);
}

export function ExportMenu({ summary }: { summary: Summary }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button>
          <Download size={14} />
          Export
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content align="end" sideOffset={4} className="panel z-40 min-w-32 p-1 shadow-lg">
        {SUMMARY_FORMATS.map((format) => (
          <DropdownMenu.Item
            key={format}
            onSelect={() => exportAs(summary, format)}
            className="cursor-pointer rounded px-2.5 py-1 outline-none data-highlighted:bg-sunken"
          >
            {LABELS[format]}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
