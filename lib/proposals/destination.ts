import path from "node:path";
import { refusal } from "@/lib/model/base/errors";
import type { Choice } from "@/lib/model/changes/decision";
import type { Disk } from "@/lib/model/scanning/disk";
import { isAgentFolder } from "@/lib/model/scanning/host-profile";
import { offerText, type Proposal, type ProposalInput } from "./proposal";

/** The folder for a file that is not an agent: the `usual` one, or else wherever the reviewer says. */
export function chooseFolder(input: ProposalInput, proposal: Proposal, option: Choice, usual: string | null): string {
  if (usual !== null && !isReadForAgents(input, usual)) return usual;
  const folder = askFolder(input, proposal, option);
  if (isReadForAgents(input, folder)) {
    throw refusal(`Markdown in ${folder} would be read as an agent. Choose a folder outside the definitions.`);
  }
  return folder;
}

function askFolder(input: ProposalInput, proposal: Proposal, option: Choice): string {
  const { cwd, home } = input.context.environment;
  const typed = offerText(input, proposal, option, "");
  if (typed === "" || typed.includes("\0"))
    throw refusal(`Fill in “${option.label}”. These definitions have no usual place for it.`);
  return home !== null && /^~([\\/]|$)/.test(typed) ? path.join(home, typed.slice(1)) : path.resolve(cwd, typed);
}

function isReadForAgents({ scan, context }: ProposalInput, folder: string): boolean {
  const real = resolveLinks(folder, context.disk);
  const roots = [scan.target.userRoot, ...scan.roots.map((root) => root.path)];
  const agentFolders = context.places.flatMap((places) => places.agentFolders ?? []);
  const loaded = [
    ...roots.flatMap((root) => agentFolders.map((name) => path.join(root, name))),
    ...(scan.target.kind === "plain" ? [scan.target.path] : []),
  ];
  if (
    loaded.some((each) => path.join(real, path.sep).startsWith(path.join(resolveLinks(each, context.disk), path.sep)))
  )
    return true;
  // The agents folders of projects that this scan does not see.
  return real
    .split(path.sep)
    .some((name, index, names) => context.places.some((places) => isAgentFolder(places, names[index - 1] ?? "", name)));
}

/** Also for a folder that is not there yet. */
function resolveLinks(folder: string, disk: Disk): string {
  const parent = path.dirname(folder);
  if (parent === folder || disk.kindOf(folder) !== null) return disk.realPath(folder);
  return path.join(resolveLinks(parent, disk), path.basename(folder));
}

/** A name that is safe in a path, whatever the agent is called. */
export function slugify(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["agent"];
  return words.join("-").slice(0, 60);
}
