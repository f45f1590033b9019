"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { LazyDiff } from "@/components/ui/lazy-diff";
import { Modal } from "@/components/ui/modal";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { ServerAction } from "@/lib/model/base/result";
import { plural } from "@/lib/model/base/text";
import type { GrantAnswer, SkillGrant } from "@/lib/model/views/skill-grants";

interface SkillGrantsProps {
  grants: SkillGrant[];
  answer: ServerAction<GrantAnswer>;
}

/** One skill at a time. The dialog closes after each, so that a double click cannot answer for the next. */
export function SkillGrants({ grants, answer }: SkillGrantsProps): ReactNode {
  const [shown, setShown] = useState<SkillGrant | null>(null);
  const [first] = grants;
  if (!first) return null;

  return (
    <aside aria-label="Skills that use tools unasked" className="shrink-0 px-6 pt-3">
      <Notice
        tone="red"
        title={`${plural(grants.length, "demoted skill")} can use tools without asking you.`}
        action={<Button onClick={() => setShown(first)}>See the repair</Button>}
      >
        An earlier Demote wrote the agent's tools as allowed-tools, which approves them in advance and limits nothing.
      </Notice>
      {shown && <Repair shown={shown} answer={answer} onClose={() => setShown(null)} />}
    </aside>
  );
}

interface RepairProps extends Pick<SkillGrantsProps, "answer"> {
  shown: SkillGrant;
  onClose(): void;
}

function Repair({ shown, answer, onClose }: RepairProps): ReactNode {
  const { run, error } = useAction();
  const give = (given: GrantAnswer["answer"]): void =>
    run(() => answer({ changeId: shown.changeId, digest: shown.digest, answer: given }), onClose);
  return (
    <Modal title="Take allowed-tools out of this skill" isOpen onClose={onClose}>
      <div className="space-y-4">
        <p className="text-muted">
          Once loaded, it may use {shown.tools} unasked. Without that line, your usual permissions apply. History can
          undo the repair.
        </p>
        <div className="panel overflow-hidden">
          <p className="border-b px-3 py-2 font-mono text-xs">{shown.path}</p>
          <LazyDiff label="The skill" before={shown.before} after={shown.after} />
        </div>
        {shown.left.length > 0 && (
          <Notice tone="amber" title="The repair leaves this for you to mend.">
            {shown.left.join(" ")}
          </Notice>
        )}
        <ErrorNotice message={error} />
        <div className="flex gap-2">
          <Button look="primary" onClick={() => give("repair")}>
            Write this change
          </Button>
          <Button onClick={() => give("keep")}>I want it this way</Button>
        </div>
      </div>
    </Modal>
  );
}
