import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty, Page } from "@/components/ui/page";
import type { AuditSummaryView } from "@/lib/model/views/decide";

export function QueueDone({ view }: { view: AuditSummaryView }): ReactNode {
  if (!view.isOpen) {
    return (
      <Page title="Review">
        <Empty title="No agent to review" action={<ButtonLink href="/">See where it looked</ButtonLink>}>
          The queue holds agents that load or are meant to, and the scan found none.
        </Empty>
      </Page>
    );
  }
  const next = (
    <ButtonLink href="/decide" look="primary">
      {view.leftToDecide > 0 ? `Decide ${view.leftToDecide}` : "See the summary"}
    </ButtonLink>
  );
  return (
    <Page title="Review">
      <Empty title="Every agent in the queue has its verdict" action={next}>
        To think again about one, open it from Agents.
      </Empty>
    </Page>
  );
}
