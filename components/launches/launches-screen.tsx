import clsx from "clsx";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty, Page, Section } from "@/components/ui/page";
import { TextLink } from "@/components/ui/text-link";
import { plural } from "@/lib/model/base/text";
import { type LaunchesView, linkToEntry } from "@/lib/model/views/references";
import { LaunchList } from "./launch-list";
import { Picture } from "./picture";

export function LaunchesScreen({ view: { entries, picture, launches } }: { view: LaunchesView }): ReactNode {
  return (
    <Page
      title="Who launches whom"
      lead="Pick a command or skill to see the agents that it can launch, directly or through other agents."
      isWide
    >
      {picture ? (
        <div className="grid items-start gap-x-10 gap-y-6 wide:grid-cols-[320px_minmax(0,1fr)]">
          <nav aria-label="Commands and skills" className="max-h-[70vh] overflow-y-auto text-[13px]">
            {entries.map(({ entry, agents }) => (
              <TextLink
                key={entry}
                href={linkToEntry(entry)}
                aria-current={entry === picture.entry ? "page" : undefined}
                className={clsx(
                  "flex justify-between gap-3 rounded-md px-3 py-1.5 decoration-transparent -outline-offset-2",
                  entry === picture.entry && "bg-accent-soft font-medium",
                )}
              >
                <span className="truncate">{entry}</span>
                <span className="shrink-0 font-normal text-muted">{plural(agents, "agent")}</span>
              </TextLink>
            ))}
          </nav>
          <div className="min-w-0 space-y-8">
            <Picture picture={picture} />
            <Section title={`Where ${picture.entry} launches them`}>
              <LaunchList launches={launches} />
            </Section>
          </div>
        </div>
      ) : (
        <Empty
          title="No command or skill was found that launches an agent"
          action={<ButtonLink href="/agents">Go to Agents</ButtonLink>}
        >
          An agent's own page also shows launches by memory files, hooks and other agents.
        </Empty>
      )}
    </Page>
  );
}
