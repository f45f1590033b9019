import path from "node:path";
import { z } from "zod";
import { isInside } from "@/lib/documents/folders";
import { type Definition, labelOf } from "@/lib/model/agents/agent";
import { memoize } from "@/lib/model/base/collections";
import type { Edit } from "@/lib/model/changes/edit";
import type { ScanContext } from "@/lib/model/scanning/host";
import type { Flip, Switches } from "@/lib/model/scanning/host-switches";
import { editSettings } from "../editor/settings-edit";
import { findConfigFolders } from "../layout/folders";
import { jsonReader } from "../layout/json-files";
import { findUserRoot } from "../layout/places";
import { locateInProject, locateLocalSettings, locateUserSettings } from "./places";
import { plugins } from "./plugins";

const readDenyRules = jsonReader(
  z.object({ permissions: z.object({ deny: z.array(z.unknown()).nullish() }).nullish() }),
  "{}",
);

const DENY = ["permissions", "deny"];

const findFoldersOnce = memoize(findConfigFolders);

export const switches: Switches = {
  whyFixed({ scope }, { target }): string | null {
    if (["everywhere", "config-root", "project"].includes(target.kind) || scope === "project") return null;
    return "These files are read as a folder, not as part of your set-up, so no setting decides whether they load.";
  },
  reachesEveryProject: (agent, context) => findOwnLocalSettings(agent, context) === null,
  turnOff,
  turnOn,
  placeInProject: ({ file }, project) => locateInProject(project, "agents", ...file.split("/")),
  plugins,
};

function turnOff(agent: Definition, context: ScanContext): Flip {
  const local = findOwnLocalSettings(agent, context);
  const change = { kind: "append" as const, path: DENY, value: `Agent(${agent.name})` };
  const reach = local
    ? `The file stays, and ${labelOf(agent)} is off for you alone: the others who work on this project keep it.`
    : `The file stays. The rule goes by name, so no agent called ${labelOf(agent)} is listed or launched ${describeReach(context)}.`;
  return { edits: editSettings(local ?? locateUserSettings(context), [change], context.disk), notes: [reach] };
}

/** A folder that is only laid out like the user's has settings that nothing reads yet. */
function describeReach({ disk, environment, target }: ScanContext): string {
  return disk.realPath(target.userRoot) === disk.realPath(findUserRoot(environment))
    ? "in any of your projects"
    : "where this folder serves as Claude Code's config folder. Your own settings are not changed";
}

function turnOn(agent: Definition, context: ScanContext): Edit[] {
  const spellings: unknown[] = [`Agent(${agent.name})`, `Task(${agent.name})`];
  const local =
    findOwnLocalSettings(agent, context) ??
    (agent.scope === "project" ? locateLocalSettings(path.dirname(agent.root)) : null);
  return [locateUserSettings(context), ...(local ? [local] : [])].flatMap((file) => {
    const read = readDenyRules(file, context.disk);
    if (read.status === "missing") return [];
    const rules = read.status === "ok" ? (read.value.permissions?.deny ?? []) : [];
    const changes = rules.flatMap((rule, index) =>
      spellings.includes(rule) ? { kind: "remove" as const, path: [...DENY, index] } : [],
    );
    // From the end, so that the other indexes hold. A file that does not parse is refused here.
    return editSettings(file, changes.toReversed(), context.disk);
  });
}

/** An agent in a project's folder, a plugin's too, is denied in that project alone, where its settings are in force. */
function findOwnLocalSettings(agent: Definition, context: ScanContext): string | null {
  const folders = findFoldersOnce(context);
  const own = folders.find((each) => each.scope === "project" && isInside(agent.path, each.path));
  if (!own) return null;
  const project = path.dirname(own.path);
  const isInForce = own.holdsSettings || folders.some((each) => each.repositoryRoots?.includes(project));
  return isInForce ? locateLocalSettings(project) : null;
}
