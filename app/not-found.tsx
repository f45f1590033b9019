import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty, Page } from "@/components/ui/page";

export default function NotFound(): ReactNode {
  return (
    <Page title="Not here">
      <Empty
        title="There is nothing at this address"
        action={
          <>
            <ButtonLink href="/agents" look="primary">
              Agents
            </ButtonLink>
            <ButtonLink href="/history">History</ButtonLink>
          </>
        }
      >
        An agent may have been moved or removed. If that was done here, History can bring it back.
      </Empty>
    </Page>
  );
}
