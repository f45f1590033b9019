import { positionOf, type Spot, spotAt } from "@/lib/documents/tree";
import { memoize } from "@/lib/model/base/collections";
import type { Passage } from "@/lib/model/base/text";
import { positionAt } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Setting } from "../loading/settings";
import { fileReferencesIn, pathOfReference, replaceFileReferences } from "../parsing/references";
import type { Document } from "./documents";

interface MissingFile {
  at: Spot;
  written: string;
}

/** Every reference counts, whatever its field, but such files are only looked for and never opened. */
export function missingFilesIn({ kind, source }: Document, { disk, environment }: ScanContext): MissingFile[] {
  if (kind !== "config") return [];
  const commentHere = /[ \t]*\/\//y;
  return fileReferencesIn(source.text).flatMap(({ written, target, offset }) => {
    const at = spotAt(source, offset);
    commentHere.lastIndex = offset - positionOf(at).column + 1;
    if (commentHere.test(source.text)) return [];
    return disk.kindOf(pathOfReference(target, source.path, environment)) === null ? [{ at, written }] : [];
  });
}

function read(target: string, setting: Setting, { disk, environment }: ScanContext): TextFile | null {
  const document = setting.entry?.document;
  // Only OpenCode's JSON takes references: neither Markdown nor the plugin's config does.
  if (document?.kind !== "config") return null;
  const file = disk.read(pathOfReference(target, document.source.path, environment));
  return file.ok ? file : null;
}

/** For prompts and descriptions alone: elsewhere a reference may lead to a secret. */
export function filesIncludedBy(setting: Setting, context: ScanContext): TextFile[] {
  return fileReferencesIn(setting.shown).flatMap(({ target }) => read(target, setting, context) ?? []);
}

export function withIncludedFiles(setting: Setting, context: ScanContext): string {
  return replaceFileReferences(setting.shown, (target) => read(target, setting, context)?.text.trim() ?? null);
}

export function isOnlyFileReferences(text: string): boolean {
  return replaceFileReferences(text, () => "").trim() === "";
}

export function findTrimmedStart({ text }: TextFile): number {
  return text.length - text.trimStart().length;
}

export const passageOfFile = memoize(
  (file: TextFile): Passage => ({
    path: file.path,
    firstLine: positionAt(file.text, findTrimmedStart(file)).line,
    text: file.text.trim(),
    folded: false,
  }),
);
