import type { ReactNode } from "react";

export function NoUsageSources(): ReactNode {
  return (
    <>
      No records of launches belong to the agents here, so their use is unknown. If you keep a log of launches, start
      again with <code className="whitespace-nowrap">--usage FILE</code>.
    </>
  );
}
