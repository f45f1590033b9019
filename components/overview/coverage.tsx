import type { ReactNode } from "react";
import { NoUsageSources } from "@/components/ui/no-usage-sources";
import { Section } from "@/components/ui/page";
import { plural } from "@/lib/model/base/text";
import type { UsageSource } from "@/lib/model/usage";
import type { OverviewView } from "@/lib/model/views/overview";
import { type HookActions, HookOffer, InstalledHooks } from "./hook-offer";

const STATUSES: Record<Exclude<UsageSource["status"], "ok">, string> = {
  missing: "not there",
  unreadable: "not readable",
  "not-understood": "not understood",
};

export function Coverage({ view, actions }: { view: OverviewView; actions: HookActions }): ReactNode {
  const { coveredDays, sources, offersUsageHook } = view;
  if (!view.isMeasurable && view.installedHooks.length === 0) return null;
  return (
    <Section title="Usage coverage" aside={`${coveredDays} of 90 days`}>
      <div className="space-y-3">
        {view.isMeasurable && coveredDays < 90 && (
          <p className="text-muted">
            {!view.hasUsageSources ? (
              <NoUsageSources />
            ) : coveredDays === 0 ? (
              "No records cover these days, so usage shows as a dash. That means unknown, not zero."
            ) : (
              `The records cover ${coveredDays} of the last 90 days. A count for a longer period shows as a dash, beside what was seen. That means unknown, not zero.`
            )}
          </p>
        )}
        <ul className="space-y-1.5 text-[13px]">
          {sources.map((source) => (
            <li key={source.kind + source.path}>
              <div className="flex items-baseline gap-3">
                <span className="w-20 shrink-0">{source.label}</span>
                <span title={source.path} className="min-w-0 flex-1 truncate font-mono text-xs text-muted">
                  {source.path}
                </span>
                <span className="shrink-0 tabular-nums">
                  {source.status === "ok" ? plural(source.events, "event") : STATUSES[source.status]}
                </span>
              </div>
              {source.message && <p className="pl-23 text-amber">{source.message}</p>}
            </li>
          ))}
        </ul>
        {offersUsageHook && <HookOffer actions={actions} />}
        <InstalledHooks hooks={view.installedHooks} actions={actions} />
      </div>
    </Section>
  );
}
