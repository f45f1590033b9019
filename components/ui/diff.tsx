"use client";

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { MergeView } from "@codemirror/merge";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from "react";

export interface DiffHandle {
  /** Puts the cursor on `line` of the right side, else on its first change. `words` that begin there are selected. */
  focus(line?: number, words?: string): void;
  /** Replaces the selection. */
  type(text: string): void;
}

interface DiffProps {
  label: string;
  before: string;
  /** The text that the right side starts with. Changing it starts the editor afresh. */
  after: string;
  /** Makes the right side editable. */
  onEdit?: (text: string) => void;
  /** Ctrl+Enter or Cmd+Enter was pressed with the cursor on this line. */
  onShortcut?: (line: number) => void;
  ref?: Ref<DiffHandle>;
}

const tint = (colour: string, percent: number): string =>
  `color-mix(in srgb, var(--color-${colour}) ${percent}%, transparent)`;

const THEME = EditorView.theme({
  "&": { fontSize: "12.5px", color: "var(--color-ink)" },
  "&.cm-focused": { outline: "2px solid var(--color-accent)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--color-ink)" },
  ".cm-gutters": { background: "transparent", color: "var(--color-muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "40px", paddingRight: "8px" },
  ".cm-collapsedLines": {
    background: "var(--color-sunken)",
    color: "var(--color-muted)",
    fontFamily: "var(--font-sans)",
  },
  ".cm-collapsedLines:before, .cm-collapsedLines:after": { content: "none" },
  "&.cm-merge-a .cm-changedLine": { background: "var(--color-red-soft)" },
  "&.cm-merge-b .cm-changedLine": { background: "var(--color-green-soft)" },
  "&.cm-merge-a .cm-changedText": { background: tint("red", 18) },
  "&.cm-merge-b .cm-changedText": { background: tint("green", 18) },
  "&.cm-merge-a .cm-changedLineGutter": { background: "var(--color-red)" },
  "&.cm-merge-b .cm-changedLineGutter": { background: "var(--color-green)" },
});

function paneExtensions(label: string): Extension[] {
  return [
    THEME,
    lineNumbers(),
    EditorView.lineWrapping,
    // A lone carriage return is text, and has to come back as it went in.
    EditorState.lineSeparator.of("\n"),
    EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

const READ_ONLY = [EditorState.readOnly.of(true), EditorView.editable.of(false)];

/** Old beside new. */
export function Diff({ label, before, after, onEdit, onShortcut, ref }: DiffProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const merge = useRef<MergeView>(null);
  const isEditable = onEdit !== undefined;
  const report = useEffectEvent((text: string) => onEdit?.(text));
  const runShortcut = useEffectEvent(({ state }: EditorView) => {
    onShortcut?.(state.doc.lineAt(state.selection.main.from).number);
    return true;
  });

  useEffect(() => {
    if (!parent.current) return;
    const editing = [
      history(),
      keymap.of([
        { key: "Escape", run: leave },
        { key: "Mod-Enter", run: (editor) => runShortcut(editor) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of((update) => update.docChanged && report(update.state.doc.toString())),
    ];
    const view = new MergeView({
      parent: parent.current,
      a: { doc: before, extensions: [paneExtensions(`${label}, before`), READ_ONLY] },
      b: { doc: after, extensions: [paneExtensions(`${label}, after`), isEditable ? editing : READ_ONLY] },
      highlightChanges: before !== "",
      collapseUnchanged: before === after ? undefined : { margin: 3, minSize: 8 },
    });
    merge.current = view;
    return () => view.destroy();
  }, [label, before, after, isEditable]);

  useImperativeHandle(ref, () => ({
    focus(line, words): void {
      if (!merge.current) return;
      const { b: editor, chunks } = merge.current;
      const { doc } = editor.state;
      const anchor = line ? doc.line(Math.min(line, doc.lines)).from : Math.min(chunks[0]?.fromB ?? 0, doc.length);
      const at = words ? doc.sliceString(anchor).indexOf(words) : -1;
      const isThere = words && at !== -1 && anchor + at <= doc.lineAt(anchor).to;
      const selection = isThere ? { anchor: anchor + at, head: anchor + at + words.length } : { anchor };
      editor.dispatch({ selection, scrollIntoView: true });
      editor.focus();
    },
    type(text): void {
      const editor = merge.current?.b;
      editor?.dispatch(editor.state.replaceSelection(text));
    },
  }));

  // A new file has no left side, and nothing in it stands out as changed.
  const layout =
    before === ""
      ? "[&_.cm-mergeViewEditor:first-child]:hidden [&_.cm-changedLine]:bg-transparent!"
      : "[&_.cm-mergeViewEditor+.cm-mergeViewEditor]:border-l";
  return <div ref={parent} className={layout} />;
}

function leave(editor: EditorView): boolean {
  editor.contentDOM.blur();
  return true;
}
