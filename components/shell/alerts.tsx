import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { describeProblem } from "@/lib/model/base/errors";
import { plural } from "@/lib/model/base/text";
import type { ShellView } from "@/lib/model/views/shell";

/** What has to be seen on every screen until it is put right. */
export function Alerts({ view: { interrupted, lostDatabase, ledgerProblems } }: { view: ShellView }): ReactNode {
  if (interrupted === 0 && !lostDatabase && ledgerProblems.length === 0) return null;
  return (
    <aside aria-label="Alerts" className="shrink-0 space-y-2 px-6 pt-3">
      {lostDatabase && (
        <Notice tone="red" title="The database is gone.">
          {lostDatabase}
        </Notice>
      )}
      {interrupted > 0 && (
        <Notice
          tone="amber"
          title={`${plural(interrupted, "change was", "changes were")} interrupted.`}
          action={<ButtonLink href="/history">Finish or roll back</ButtonLink>}
        >
          Every file is whole, and nothing happens until you choose.
        </Notice>
      )}
      {ledgerProblems.map((problem) => (
        <Notice key={problem.path} tone="red" title="The ledger is not being written.">
          {describeProblem(problem)}
        </Notice>
      ))}
    </aside>
  );
}
