import type { ReactNode } from "react";
import { RewriteButton } from "@/components/drafts/rewrite-with-claude";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { type Draft, type Preview, withoutTicks } from "@/lib/model/changes/decision";
import { Option } from "./options";

interface OptionListProps {
  draft: Draft;
  preview: Preview;
  onChange(draft: Draft): void;
}

export function OptionList({ draft, preview, onChange }: OptionListProps): ReactNode {
  const { ticksBasis } = preview;
  const areTicksStale = preview.hasStaleTicks && draft.ticksBasis !== ticksBasis;
  if (preview.options.length === 0 && !areTicksStale) return null;
  const chosen = areTicksStale ? withoutTicks(draft.options) : draft.options;
  const choose = (more: Draft["options"]): void => onChange({ ...draft, ticksBasis, options: { ...chosen, ...more } });
  const overridden = preview.files.filter(({ id, isEditable }) => isEditable && draft.edits[id]);
  const otherEdits = Object.entries(draft.edits).filter(([id]) => !overridden.some((file) => file.id === id));

  return (
    <section aria-label="Options" className="space-y-3 border-t pt-4">
      {areTicksStale && (
        <Notice
          tone="amber"
          role="alert"
          title="The agent or its review changed after you ticked these."
          action={<Button onClick={() => choose({})}>These are right</Button>}
        >
          Its lines may have moved, or you may have asked for others, so the usual ticks are shown in place of yours.
        </Notice>
      )}
      {preview.options.length > 0 && overridden.length > 0 && (
        <Notice
          tone="amber"
          title="An edit of the text overrides these options."
          action={
            <Button onClick={() => onChange({ ...draft, edits: Object.fromEntries(otherEdits) })}>Drop the edit</Button>
          }
        >
          What is written to {overridden.map(({ path }) => path).join(" and ")} is the text below, whatever is ticked
          here.
        </Notice>
      )}
      <div className="grid gap-x-10 gap-y-3 wide:grid-cols-2">
        {preview.options.map((option) => (
          <div key={option.id} className="space-y-1">
            <Option option={option} chosen={chosen[option.id]} onChange={(value) => choose({ [option.id]: value })} />
            {option.warning && (
              <p role="status" className="text-[13px] text-amber">
                {option.warning}
              </p>
            )}
            {option.rewrite && <RewriteButton target={option.rewrite} />}
          </div>
        ))}
      </div>
    </section>
  );
}
