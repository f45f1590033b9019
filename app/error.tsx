"use client";

import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Empty, Page } from "@/components/ui/page";

export default function ErrorPage({ retry }: { retry(): void }): ReactNode {
  return (
    <Page title="This screen could not be drawn">
      <Empty
        title="Your answers and files are safe"
        action={
          <>
            <Button look="primary" onClick={retry}>
              Try again
            </Button>
            <ButtonLink href="/">Overview</ButtonLink>
          </>
        }
      >
        The terminal that runs Agent Stocktake shows the cause. If the server has stopped, start it again and open the
        new link.
      </Empty>
    </Page>
  );
}
