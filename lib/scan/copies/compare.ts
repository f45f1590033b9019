import { findSharedPrompt, foldWording } from "@/lib/analysis/sameness";
import { hostWithId, PLACES } from "@/lib/hosts/hosts";
import { type Agent, bodyTextOf, labelOf } from "@/lib/model/agents/agent";
import type { Aspect } from "@/lib/model/agents/copies";
import { memoize } from "@/lib/model/base/collections";
import { ownFolders } from "@/lib/model/scanning/host-profile";

export const HOST_FOLDERS: readonly string[] = PLACES.flatMap(ownFolders);

/** Each copy names its own host's folder where the others name theirs. */
const foldBody = memoize((agent: Agent): string =>
  HOST_FOLDERS.reduce((text, folder) => text.replaceAll(`${folder}/`, "\0/"), foldWording(bodyTextOf(agent))),
);

export const findPrompt = memoize((agent: Agent): string | null => findSharedPrompt(bodyTextOf(agent), labelOf(agent)));

/** Whether it holds a tool that edits files. A shell is not counted. Null where that cannot be told. */
export function canWrite({ host, grant, status, tools }: Agent): boolean | null {
  const { editingTools } = hostWithId(host);
  if (!editingTools || status === "not-loaded" || tools.kind === "unparsable") return null;
  if (grant.kind === "all") return editingTools.some((tool) => !grant.except.includes(tool));
  return grant.tools.some((tool) => editingTools.includes(tool.replace(/\(.*/, "")));
}

/** What cannot be told is no difference. */
export function isAlike(aspect: Aspect, a: Agent, b: Agent): boolean {
  switch (aspect) {
    case "description":
      return foldWording(a.description) === foldWording(b.description);
    case "writes":
      return canWrite(a) === null || canWrite(b) === null || canWrite(a) === canWrite(b);
    case "body":
      if (pointsAt(a, b) || pointsAt(b, a)) return true;
      return (findPrompt(a) !== null && findPrompt(a) === findPrompt(b)) || hasSameWords(a, b);
  }
}

/** Stricter than an alike body: what a thin wrapper says around its pointer counts too. */
export function hasSameWords(a: Agent, b: Agent): boolean {
  return foldBody(a) === foldBody(b);
}

export function pointsAt(wrapper: Agent, original: Agent): boolean {
  const prompt = findPrompt(wrapper);
  return prompt !== null && original.path.replaceAll("\\", "/").endsWith(`/${prompt}`);
}
