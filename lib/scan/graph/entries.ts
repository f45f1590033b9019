import type { Text } from "./text";

/** A file that every command includes would otherwise carry hundreds. */
const MOST_ENTRIES = 12;

/** The commands and skills that lead to each text, the nearest first. */
export function traceEntries(texts: readonly Text[], listNext: (text: Text) => readonly Text[]): Map<Text, string[]> {
  const entries = new Map<Text, string[]>();
  const queue = texts.flatMap((text) => (text.entry === null ? [] : { text, entry: text.entry }));
  // The queue grows while it is read.
  for (const { text, entry } of queue) {
    const known = entries.get(text) ?? [];
    if (known.length >= MOST_ENTRIES || known.includes(entry)) continue;
    entries.set(text, [...known, entry]);
    for (const next of listNext(text)) queue.push({ text: next, entry });
  }
  return entries;
}

/** What a text leads to that is there for its sake. A command that points to a memory file does not bring that in. */
export function listParts({ leadsTo, file }: Text): Text[] {
  const parts = leadsTo.filter(({ entry, source }) => entry === null && (source === "other" || source === "skill"));
  return parts.filter((part) => part.file !== file);
}
