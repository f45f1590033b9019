import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty, Page } from "@/components/ui/page";

export default function DecisionNotFound(): ReactNode {
  const next = (
    <ButtonLink href="/decide" look="primary">
      See what is left to decide
    </ButtonLink>
  );
  return (
    <Page title="Decide">
      <Empty title="This decision is no longer open" action={next}>
        A newer verdict on the agent replaced it, given here or found in results.json. An answer to the old one changes
        no file.
      </Empty>
    </Page>
  );
}
