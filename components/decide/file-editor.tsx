import { type ReactNode, type RefObject, useRef, useState } from "react";
import { FileChange } from "@/components/source/file-change";
import { Button } from "@/components/ui/button";
import { Diff, type DiffHandle } from "@/components/ui/diff";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import type { Draft, PreviewFile } from "@/lib/model/changes/decision";
import { MarkList } from "./mark-list";

const NOTE = "border-t px-3 py-2 text-[13px] text-muted";

interface FileEditorProps {
  file: PreviewFile;
  edit: Draft["edits"][string] | undefined;
  /** Null drops the reviewer's edit. */
  onEdit(edit: Draft["edits"][string] | null): void;
  /** Given to the file that the edit key goes to. */
  handle?: RefObject<DiffHandle | null>;
}

export function FileEditor({ file, edit, onEdit, handle }: FileEditorProps): ReactNode {
  const own = useRef<DiffHandle>(null);
  const diff = handle ?? own;
  const before = file.original ?? file.before;
  // The editor restarts when this changes, so it follows the server only while it shows something else than the reviewer typed.
  const [start, setStart] = useState({ text: file.after, before, serial: 0 });
  const [inEditor, setInEditor] = useState(file.after);
  const wanted = edit?.text ?? file.proposed;
  if (wanted !== inEditor || start.before !== before) {
    setStart({ text: wanted, before, serial: start.serial + 1 });
    setInEditor(wanted);
  }

  if (file.kind === "delete") {
    return (
      <div className="panel overflow-hidden">
        <Disclosure summary={<FileChange file={file} />} className="px-3 py-2">
          <pre className="border-t bg-red-soft p-4 text-xs/5 whitespace-pre-wrap">{file.before}</pre>
        </Disclosure>
        <Notes file={file} />
      </div>
    );
  }

  function typeStockSentence(line: number): void {
    const stock = file.marks.find((mark) => mark.line === line && mark.stock)?.stock;
    if (stock) diff.current?.type(stock.sentence);
  }

  function type(text: string): void {
    setInEditor(text);
    // Typing on does not accept an outside edit: only "Keep my text" does.
    onEdit({ text, basis: edit?.basis ?? file.basis });
  }

  return (
    <div className="panel overflow-hidden">
      <div className="flex min-h-10 border-b py-1 pr-1 pl-3">
        <FileChange file={file}>
          {edit && (
            <Button look="quiet" onClick={() => onEdit(null)}>
              Back to the proposal
            </Button>
          )}
        </FileChange>
      </div>
      {file.isStale && edit && (
        <section aria-label="Your text against the new proposal" className="border-b-4">
          <Notice
            tone="amber"
            role="alert"
            title="A file or the review changed after you edited this."
            action={<Button onClick={() => onEdit({ text: wanted, basis: file.basis })}>Keep my text</Button>}
          >
            On the left is the proposal as it is made today, and on the right your text. If you keep yours, whatever
            stands only on the left is not written.
          </Notice>
          <Diff key={file.basis} label={`The new proposal for ${file.path}`} before={file.proposed} after={wanted} />
        </section>
      )}
      <MarkList marks={file.marks} diff={diff} />
      <Diff
        key={start.serial}
        ref={diff}
        label={file.path}
        before={start.before}
        after={start.text}
        onEdit={file.isEditable ? type : undefined}
        onShortcut={typeStockSentence}
      />
      {file.original !== null && (
        <p className={NOTE}>
          On the left is the original, which is not changed. Your copy holds all of the right side.
        </p>
      )}
      <Notes file={file} />
    </div>
  );
}

function Notes({ file }: { file: PreviewFile }): ReactNode {
  return file.notes.map((note) => (
    <p key={note} className={NOTE}>
      {note}
    </p>
  ));
}
