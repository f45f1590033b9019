import path from "node:path";
import picomatch from "picomatch/posix";
import { foldersUpFrom, isInside } from "@/lib/documents/folders";
import type { Scope } from "@/lib/model/agents/agent";
import type { ResidentFile } from "@/lib/model/agents/resident";
import { displayPath } from "@/lib/model/base/paths";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { ConfigFolder } from "../layout/folders";
import { readMemoryText } from "./memory-text";
import type { ResidentSettings } from "./settings";

const IMPORT_HOPS = 4;
const OWN_NAMES = ["CLAUDE.md", path.join(".claude", "CLAUDE.md"), "CLAUDE.local.md"];

interface Candidate {
  path: string;
  scope: Scope;
  isRule?: boolean;
  /** Why the host passes it over, whatever it holds. */
  passedOver?: string | undefined;
}

type Loaded = Pick<ResidentFile, "sent" | "note" | "isUnread" | "text"> & { imports: string[] };

/** CLAUDE.md files, rules and what they import, in the order in which the host sends them. */
export function listMemory(
  folders: readonly ConfigFolder[],
  { excludes }: ResidentSettings,
  context: ScanContext,
): ResidentFile[] {
  const { disk, environment, target } = context;
  const matches = excludes.length > 0 ? picomatch(excludes, { dot: true }) : () => false;
  const found = new Map<string, ResidentFile>();

  function take(candidate: Candidate, importedBy: string | null, hops: number): void {
    const { path: file, scope } = candidate;
    if (disk.kindOf(file) !== "file") return;
    const real = disk.realPath(file);
    if (found.get(real)?.sent) return;
    const isExcluded = scope !== "managed" && [file, real].some((each) => matches(each.split(path.sep).join("/")));
    const { imports, ...outcome } = isExcluded ? leaveOut("claudeMdExcludes leaves it out.") : load(candidate, disk);
    const note = outcome.note ?? (importedBy && `${displayPath(importedBy, environment.home)} imports it.`);
    const named = { host: "claude-code", kind: "memory", name: path.basename(file), path: file, scope } as const;
    if (outcome.sent || !found.has(real))
      found.set(real, { ...named, ...outcome, note, alias: null, plugin: null, project: null, listingLine: null });

    for (const written of imports) {
      const imported = path.resolve(path.dirname(real), written.replace(/^~(?=\/)/, environment.home ?? "~"));
      const isOutside = scope === "project" && !isInside(imported, disk.realPath(target.path));
      take({ path: imported, scope, passedOver: explainUnfollowed(isOutside, hops) }, file, hops + 1);
    }
  }

  for (const candidate of findCandidates(folders, context)) take(candidate, null, 0);
  return [...found.values()];
}

function load({ path: file, isRule, passedOver }: Candidate, disk: Disk): Loaded {
  if (passedOver) return leaveOut(passedOver);
  const read = disk.read(file);
  if (!read.ok) return { ...leaveOut(read.message), isUnread: true };
  if (!file.endsWith(".md") && read.text.includes("\0")) return leaveOut("It is not a text file.");
  const { text, imports, waitsForPaths } = readMemoryText(read);
  if (isRule && waitsForPaths) return leaveOut("It is sent only once a file that matches its paths is read.");
  if (text === "") return leaveOut("It holds no text to send.");
  return { sent: true, note: null, isUnread: false, text, imports };
}

function leaveOut(note: string): Loaded {
  return { sent: false, note, isUnread: false, text: "", imports: [] };
}

function explainUnfollowed(isOutside: boolean, hops: number): string | undefined {
  if (hops >= IMPORT_HOPS) return `Imports are followed only ${IMPORT_HOPS} files deep.`;
  return isOutside ? "It is imported from outside the project, which Claude Code does not follow unasked." : undefined;
}

function findCandidates(folders: readonly ConfigFolder[], { disk, target }: ScanContext): Candidate[] {
  const inScope = (scope: Scope): string[] => folders.filter((each) => each.scope === scope).map((each) => each.path);
  const shared = [
    ...inScope("managed").flatMap((folder): Candidate[] => [
      { path: path.join(path.dirname(folder), "CLAUDE.md"), scope: "managed" },
      ...findRules(folder, "managed", disk),
    ]),
    ...inScope("user").flatMap((folder): Candidate[] => [
      { path: path.join(folder, "CLAUDE.md"), scope: "user" },
      ...findRules(folder, "user", disk),
    ]),
  ];
  // Unlike agents and skills, memory does not stop at the repository's root.
  const projects =
    target.kind === "everywhere" ? foldersUpFrom(target.path).toReversed() : inScope("project").map(path.dirname);
  const usersOwn = disk.realPath(path.join(target.userRoot, "CLAUDE.md"));
  const hasOwnFile = projects
    .flatMap((project) => OWN_NAMES.map((name) => path.join(project, name)))
    .some((file) => disk.kindOf(file) === "file" && disk.realPath(file) !== usersOwn);
  const passedOver = hasOwnFile ? "Claude Code reads it only where the project has no CLAUDE.md." : undefined;

  return [
    ...shared,
    ...projects.flatMap((project): Candidate[] => [
      { path: path.join(project, "CLAUDE.md"), scope: "project" },
      { path: path.join(project, ".claude", "CLAUDE.md"), scope: "project" },
      { path: path.join(project, "AGENTS.md"), scope: "project", passedOver },
      ...findRules(path.join(project, ".claude"), "project", disk),
      { path: path.join(project, "CLAUDE.local.md"), scope: "project" },
    ]),
  ];
}

function findRules(configFolder: string, scope: Scope, disk: Disk): Candidate[] {
  const folder = path.join(configFolder, "rules");
  const { files } = disk.walk(folder, (name) => name.endsWith(".md"));
  return files.map((file) => ({ path: path.join(folder, file), scope, isRule: true }));
}
