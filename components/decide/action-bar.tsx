import type { ReactNode } from "react";

/** Stays in view below a diff of any length. */
export function ActionBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="sticky bottom-0 z-20 mt-auto border-t bg-surface">
      <div className="mx-auto flex max-w-[1280px] flex-wrap items-center gap-2 px-6 py-2.5">{children}</div>
    </div>
  );
}

export function Column({ children }: { children: ReactNode }): ReactNode {
  return <div className="mx-auto w-full max-w-[1280px] space-y-4 px-6 pb-6">{children}</div>;
}
