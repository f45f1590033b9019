import { lineOf, type Node } from "@/lib/documents/tree";
import type { Passage } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { filesIncludedBy, findTrimmedStart, isOnlyFileReferences, passageOfFile } from "../layout/included-files";
import type { Resolved } from "./resolved";
import type { Setting } from "./settings";

/** A piece of an agent's prompt, and how to write it back. */
export type PromptPart =
  { kind: "string"; passage: Passage; node: Node } | { kind: "text"; passage: Passage; start: number; file: TextFile };

/** In the order in which they load. A built-in's own prompt is in the host's code, and is no part. */
export function gatherPromptParts({ settings, promptFiles }: Resolved, context: ScanContext): PromptPart[] {
  const prompt = settings.get("prompt");
  const files = [promptFiles.main, promptFiles.appended].filter((file) => file !== null);
  return [...(prompt ? splitPrompt(prompt, context) : []), ...files.map(partOfFile)];
}

function splitPrompt(prompt: Setting, context: ScanContext): PromptPart[] {
  const { markdown, file } = prompt.entry?.document ?? {};
  if (markdown && file) return [{ kind: "text", passage: markdown.body, start: markdown.bodyStart, file }];
  const node = prompt.member?.node;
  if (!node || node.source.isPrivate) return [];

  const included = filesIncludedBy(prompt, context).map(partOfFile);
  if (included.length > 0 && isOnlyFileReferences(prompt.shown)) return included;
  const passage = { path: node.source.path, firstLine: lineOf(node), text: prompt.shown.trim(), folded: true };
  return [{ kind: "string", passage, node }, ...included];
}

function partOfFile(file: TextFile): PromptPart {
  return { kind: "text", passage: passageOfFile(file), start: findTrimmedStart(file), file };
}
