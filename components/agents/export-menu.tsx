"use client";

import { Download } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { download } from "@/components/ui/download";
import { formatSummary } from "@/lib/model/ledger/summary";
import type { AgentRow, AgentsView } from "@/lib/model/views/agents";
import { formatAgentsCsv, narrowSummary } from "@/lib/model/views/agents-export";

const FORMATS = [
  ["md", "Markdown"],
  ["json", "JSON"],
  ["csv", "CSV"],
] as const;

interface ExportMenuProps {
  view: AgentsView;
  /** As the table shows them. */
  rows: AgentRow[];
  filter: string;
}

export function ExportMenu({ view, rows, filter }: ExportMenuProps): ReactNode {
  function exportAs(format: (typeof FORMATS)[number][0]): void {
    // Without the mark, Excel reads a CSV in the system's old code page.
    const text =
      format === "csv" ? `\uFEFF${formatAgentsCsv(rows)}` : formatSummary(narrowSummary(view, rows, filter), format);
    download(`agent-stocktake.${format}`, new Blob([text, "\n"]));
  }

  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button>
          <Download size={14} />
          Export
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content align="end" sideOffset={4} className="panel z-40 min-w-32 p-1 shadow-lg">
        {FORMATS.map(([format, label]) => (
          <DropdownMenu.Item
            key={format}
            onSelect={() => exportAs(format)}
            className="cursor-pointer rounded px-2.5 py-1 outline-none data-highlighted:bg-sunken"
          >
            {label}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
