import path from "node:path";
import { unique } from "@/lib/model/base/collections";
import { locateInHome } from "./home-paths";
import type { PathSpelling, PlacedBody } from "./placed-body";

const DOCUMENT_OR_SCRIPT = /\.(md|sh|bash|py|[cm]?[jt]s)$/;
/** In a bare path, the endings that tell a harness's file from a project's `hooks/useAuth.ts` or `commands/run.js`. */
const HARNESS_FILE = /\.md$|^hooks\/.*\.(sh|py)$|^skills\/.*\/.*\.\w+$|^skills\/\w+(-\w+)+\/?$/;
const AUTHORED_FOLDER = /^(skills|hooks|rules|commands|agents)\/./;
/** Files of whichever project the agent works on. */
const PROJECT_DOCUMENT =
  /^(\.\/)?(README|LICENSE|CONTRIBUTING|CHANGELOG|CLAUDE|AGENTS|SECURITY)(\.\w+)?$|^(\.\/)?src\//;

/** Where a path in prose could lie. None for one that cannot be judged from here. */
export function locatePath(written: string, agent: PlacedBody, spelling: PathSpelling): string[] {
  const [anchor = "", ...parts] = written.replace(/^\.\//, "").replace(/[{}]/g, "").split("/");
  const rest = parts.join("/");
  if (rest === "") return [];

  if (anchor === `$${spelling.harnessVariable}`) return agent.leavesVariable ? [] : [path.join(agent.harness, rest)];
  if (anchor === "~" || anchor === "$HOME") {
    if (`${rest}/`.startsWith(`${spelling.homeFolder}/`))
      return isState(rest.slice(spelling.homeFolder.length + 1), spelling) ? [] : locateInHome(rest, agent, spelling);
    // A dot-folder such as ~/.aws is another program's, and is usually the subject of the agent's work.
    const isOwn = !rest.startsWith(".") || DOCUMENT_OR_SCRIPT.test(rest);
    return isOwn ? locateInHome(rest, agent, spelling) : [];
  }
  if (anchor === `$${spelling.projectVariable}`)
    return parts[0] === spelling.projectFolder ? inProjectFolder(parts.slice(1).join("/"), agent, spelling) : [];
  if (anchor === spelling.projectFolder) return inProjectFolder(rest, agent, spelling);
  const relative = written.replace(/^\.\//, "");
  return HARNESS_FILE.test(relative.replace(/^\.\.\//, "")) ? nearAgent(relative, agent) : [];
}

/** Where a Markdown link could lead. None for the web, for an anchor, and for the project that the agent works on. */
export function locateLink(written: string, agent: PlacedBody, spelling: PathSpelling): string[] {
  if (written.startsWith("~/") || written.startsWith(`${spelling.projectFolder}/`))
    return locatePath(written, agent, spelling);
  const isLocal = !/^([a-z][\w+.-]*:|\/|www\.)/i.test(written) && /\/|\.\w+$/.test(written);
  return isLocal && !PROJECT_DOCUMENT.test(written) ? nearAgent(decoded(written), agent) : [];
}

/** The host's folder, one of its subfolders, or what it writes there as it runs. */
function isState(rest: string, { runtimeState }: PathSpelling): boolean {
  return rest === "" || /^[\w-]+\/?$/.test(rest) || (runtimeState?.test(rest) ?? false);
}

/** Only a project's own agent knows which project the host's folder is in. Any other can mean just its own harness. */
function inProjectFolder(rest: string, agent: PlacedBody, spelling: PathSpelling): string[] {
  const { harness, userRoot, isProject, context } = agent;
  const isAuthored = AUTHORED_FOLDER.test(rest) || (isProject && rest.includes("/") && DOCUMENT_OR_SCRIPT.test(rest));
  const inProjects = [harness, context.environment.cwd].map((each) => path.join(each, spelling.projectFolder));
  if (!isAuthored || isState(rest, spelling)) return [];
  return [harness, userRoot, ...inProjects].map((folder) => path.join(folder, rest));
}

function nearAgent(relative: string, agent: PlacedBody): string[] {
  const { file, harness, base, userRoot, isLoose, context } = agent;
  const own = [file.path, context.disk.realPath(file.path)].map((each) => path.dirname(each));
  // A plain folder is often one part of a harness.
  const around = isLoose ? [harness, ...own].map((folder) => path.dirname(folder)) : [];
  const folders = relative.startsWith("../") ? own : [...own, harness, base ?? harness, userRoot, ...around];
  return unique([...folders, ...listNamedSkills(agent)]).map((folder) => path.join(folder, relative));
}

/** The folders of the skills that the file names, since a path may start from one of them. */
function listNamedSkills({ file, harness, userRoot, isLoose, context }: PlacedBody): string[] {
  const shelves = [harness, userRoot, ...(isLoose ? [path.dirname(path.dirname(file.path))] : [])];
  return unique(shelves.map((folder) => path.join(folder, "skills"))).flatMap((shelf) =>
    context.disk.list(shelf).flatMap((name) => (file.text.includes(name) ? path.join(shelf, name) : [])),
  );
}

function decoded(link: string): string {
  try {
    return decodeURI(link);
  } catch {
    return link;
  }
}
