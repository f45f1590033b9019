import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Draft, PreviewFile } from "@/lib/model/changes/decision";

interface StrayEditsProps {
  edits: Draft["edits"];
  files: readonly PreviewFile[];
  onDrop(id: string): void;
}

/** Hand edits that no file of the proposal shows. The server refuses a yes while there is one. */
export function StrayEdits({ edits, files, onDrop }: StrayEditsProps): ReactNode {
  return Object.entries(edits)
    .filter(([id]) => !files.some((file) => file.isEditable && file.id === id))
    .map(([id, { text }]) => (
      <section key={id} aria-label="Your edit without a file" className="panel overflow-hidden">
        <Notice
          tone="amber"
          role="alert"
          title="You edited a file that is not in this proposal."
          action={<Button onClick={() => onDrop(id)}>Drop this text</Button>}
        >
          An option or the verdict may have left it out. If it was just renamed, rescan. Your text stays here until the
          file is back or you drop it. Copy what you need first.
        </Notice>
        <pre className="p-4 text-xs/5 wrap-anywhere whitespace-pre-wrap">{text}</pre>
      </section>
    ));
}
