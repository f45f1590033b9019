import type { ReactNode } from "react";
import { Section } from "@/components/ui/page";
import { TextLink } from "@/components/ui/text-link";
import { plural } from "@/lib/model/base/text";
import type { OverviewView } from "@/lib/model/views/overview";
import { linkToEntry } from "@/lib/model/views/references";

export function Twins({ twins }: Pick<OverviewView, "twins">): ReactNode {
  if (twins.length === 0) return null;
  return (
    <Section title="Agents with the same job" aside={<TextLink href="/overlap">Compare them</TextLink>}>
      <ul className="space-y-1.5">
        {twins.map(({ ids, names }) => (
          <li key={ids.join()} className="flex items-baseline gap-3">
            <span title={names.join(", ")} className="min-w-0 flex-1 truncate">
              {names.join(", ")}
            </span>
            <span className="shrink-0 text-[13px] text-muted">{plural(names.length, "agent")}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Launchers({ launchers }: Pick<OverviewView, "launchers">): ReactNode {
  if (launchers.length === 0) return null;
  return (
    <Section title="Who launches whom" aside={<TextLink href="/launches">See the picture</TextLink>}>
      <ul className="space-y-1.5">
        {launchers.map(({ entry, agents }) => (
          <li key={entry} className="flex items-baseline justify-between gap-3">
            <TextLink href={linkToEntry(entry)} className="truncate">
              {entry}
            </TextLink>
            <span className="shrink-0 text-[13px] text-muted">can launch {plural(agents, "agent")}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
