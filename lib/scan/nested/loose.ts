import path from "node:path";
import { isInside } from "@/lib/documents/folders";
import { PLACES } from "@/lib/hosts/hosts";
import { groupBy } from "@/lib/model/base/collections";
import type { ScanContext } from "@/lib/model/scanning/host";
import { ownFolders } from "@/lib/model/scanning/host-profile";
import type { Target } from "@/lib/model/scanning/scan";
import { isHostsFolder, NOT_IN_USE } from "./find";

const OWN_FOLDERS = new Set(PLACES.flatMap(ownFolders));
/** Their files have frontmatter much like an agent's. */
const OTHER_PARTS = /^(commands?|skills?|prompts?|rules|instructions|output-styles|(\w+_)?templates?)$/i;
const DOCUMENTS = /^(\..*|docs?|content|blog|_?posts|pages|site|website|wiki|notes|src|examples?)$/i;

/**
 * The files of a plain folder that are left to it. A folder of definitions keeps them all. A repository keeps only
 * the Markdown of those folders that hold something like an agent.
 */
export function selectLooseFiles(
  files: readonly string[],
  nested: readonly Target[],
  context: ScanContext,
): readonly string[] {
  const { disk, target } = context;
  const byFolder = groupBy(files, (file) => path.posix.dirname(file));
  const folders = [...byFolder.keys()];
  const isRepository = nested.length > 0 || disk.kindOf(path.join(target.path, ".git")) !== null || hasHarness(folders);
  if (!isRepository) return files;

  const wholes = nested.filter(({ kind }) => kind !== "project");
  const kept = [...byFolder].flatMap(([folder, inFolder]) => {
    const names = folder === "." ? [] : folder.split("/");
    // The agents in the target's own shared folders are read by their hosts, as part of it.
    if (PLACES.some((places) => places.sharedFolder === names[0] && places.agentFolders?.includes(names[1] ?? "")))
      return inFolder;
    const isHosts = names.some((name) => name.startsWith(".") && OWN_FOLDERS.has(name));
    if (isHosts || wholes.some((whole) => isInside(path.join(target.path, folder), whole.path))) return [];

    const isTestData = nested.length > 0 && names.some((name) => NOT_IN_USE.test(name));
    const holdsAgents =
      !isTestData && inFolder.some((file) => mayBeAgent(file) && looksLikeAgent(file, names, context));
    return holdsAgents ? inFolder : inFolder.filter((file) => !mayBeAgent(file));
  });
  return kept.sort();
}

function mayBeAgent(file: string): boolean {
  return file.endsWith(".md") && path.posix.basename(file) !== "SKILL.md";
}

/** An agents folder beside commands or skills, under whatever name. */
function hasHarness(folders: readonly string[]): boolean {
  const parents = folders.flatMap((folder) => /^(.+\/)agents(\/|$)/.exec(folder)?.[1] ?? []);
  const withParts = new Set(folders.flatMap((folder) => /^(.+\/)(commands|skills)(\/|$)/.exec(folder)?.[1] ?? []));
  return parents.some((parent) => withParts.has(parent));
}

function looksLikeAgent(file: string, folders: readonly string[], { disk, target }: ScanContext): boolean {
  const at = folders.indexOf("agents");
  const above = at === -1 ? folders : folders.slice(0, at);
  if (above.some((name) => OTHER_PARTS.test(name))) return false;
  // Only with `agents` in it is a folder called `github` a host's, and not a topic.
  if (at > 0 && isHostsFolder(above.at(-1) ?? "")) return false;
  const read = disk.read(path.join(target.path, file));
  const isUnlikely = above.some((name) => DOCUMENTS.test(name));
  if (!read.ok) return at !== -1 && !isUnlikely;

  const head = /^\s*---\n([\s\S]*?)(\n---|$)/.exec(read.text)?.[1] ?? "";
  const has = (keys: string): boolean => new RegExp(`^(${keys}):`, "m").test(head);
  const isAddressed = has("tools|model") || (head !== "" && /^You are /m.test(read.text));
  if (isUnlikely) return has("name") && has("description") && isAddressed;
  return at === -1 ? has("name") && (has("description") || isAddressed) : has("name|description");
}
