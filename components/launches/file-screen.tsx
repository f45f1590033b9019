import clsx from "clsx";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { formatNumber } from "@/lib/model/base/text";
import type { FileView } from "@/lib/model/views/references";

export function FileScreen({ view, focus }: { view: FileView; focus: number }): ReactNode {
  const { path, agent, lines, totalLines } = view;
  const shown = `lines ${formatNumber(lines[0]?.line ?? 0)} to ${formatNumber(lines.at(-1)?.line ?? 0)}`;
  const lead = (
    <>
      <span className="font-mono text-xs break-all">{path}</span>
      {lines.length < totalLines && `, ${shown} of ${formatNumber(totalLines)}`}
    </>
  );
  const actions = agent && <ButtonLink href={`/agents/${agent.id}`}>Go to {agent.name}</ButtonLink>;
  return (
    <Page title={path.split("/").slice(-2).join("/")} lead={lead} actions={actions}>
      <div className="panel overflow-hidden py-3 font-mono text-[12.5px]/[1.65]">
        {lines.map(({ line, text }) => (
          <div
            key={line}
            id={`L${line}`}
            aria-current={line === focus ? "location" : undefined}
            className={clsx(
              "flex scroll-mt-[35vh] border-l-2",
              line === focus ? "border-accent bg-accent-soft" : "border-transparent",
            )}
          >
            <span className="w-14 shrink-0 pr-4 text-right text-muted tabular-nums select-none">{line}</span>
            <span className="min-w-0 flex-1 pr-5 break-words whitespace-pre-wrap">{text}</span>
          </div>
        ))}
      </div>
    </Page>
  );
}
