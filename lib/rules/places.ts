import path from "node:path";
import { unique } from "@/lib/model/base/collections";
import type { Passage } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";

/** How a host's users write paths into its folders. */
export interface PathSpelling {
  /** Its folder in a project, and below the home. */
  projectFolder: string;
  homeFolder: string;
  /** The names of variables that it fills in. */
  harnessVariable?: string;
  projectVariable?: string;
  /** What it writes in those folders as it runs, which need not be there yet. */
  runtimeState?: RegExp;
}

/** An agent's body, and the folders that its paths may start from. */
export interface PlacedBody {
  file: TextFile;
  body: Passage;
  /** The folder that holds its agents and skills. */
  harness: string;
  /** The project or checkout around that, if any. */
  base: string | null;
  /** Where the spelling's `homeFolder` really is. */
  userRoot: string;
  isProject: boolean;
  /** In a plain folder, which no host reads. */
  isLoose: boolean;
  context: ScanContext;
}

const DOCUMENT_OR_SCRIPT = /\.(md|sh|bash|py|[cm]?[jt]s)$/;
/** In a bare path, the endings that tell a harness's file from a project's `hooks/useAuth.ts` or `commands/run.js`. */
const HARNESS_FILE = /\.md$|^hooks\/.*\.(sh|py)$|^skills\/.*\/.*\.\w+$|^skills\/\w+(-\w+)+\/?$/;
const AUTHORED_FOLDER = /^(skills|hooks|rules|commands|agents)\/./;
/** Files of whichever project the agent works on. */
const PROJECT_DOCUMENT =
  /^(\.\/)?(README|LICENSE|CONTRIBUTING|CHANGELOG|CLAUDE|AGENTS|SECURITY)(\.\w+)?$|^(\.\/)?src\//;

/** Where a path in prose could lie. None for one that cannot be judged from here. */
export function locatePath(written: string, agent: PlacedBody, spelling: PathSpelling): string[] {
  const { home } = agent.context.environment;
  const [anchor = "", ...parts] = written.replace(/^\.\//, "").replace(/[{}]/g, "").split("/");
  const rest = parts.join("/");
  if (rest === "") return [];

  if (anchor === `$${spelling.harnessVariable}`) return [path.join(agent.harness, rest)];
  if (anchor === "~" || anchor === "$HOME") {
    if (`${rest}/`.startsWith(`${spelling.homeFolder}/`))
      return inConfigFolder(rest.slice(spelling.homeFolder.length + 1), [agent.userRoot], spelling);
    // A dot-folder such as ~/.aws is another program's, and is usually the subject of the agent's work.
    const isOwn = !rest.startsWith(".") || DOCUMENT_OR_SCRIPT.test(rest);
    return isOwn && home !== null ? [path.join(home, rest)] : [];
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

function inConfigFolder(rest: string, folders: readonly string[], { runtimeState }: PathSpelling): string[] {
  return rest === "" || /^[\w-]+\/?$/.test(rest) || runtimeState?.test(rest)
    ? []
    : folders.map((folder) => path.join(folder, rest));
}

/** Only a project's own agent knows which project the host's folder is in. Any other can mean just its own harness. */
function inProjectFolder(rest: string, agent: PlacedBody, spelling: PathSpelling): string[] {
  const { harness, userRoot, isProject, context } = agent;
  const isAuthored = AUTHORED_FOLDER.test(rest) || (isProject && rest.includes("/") && DOCUMENT_OR_SCRIPT.test(rest));
  const inProjects = [harness, context.environment.cwd].map((each) => path.join(each, spelling.projectFolder));
  return isAuthored ? inConfigFolder(rest, [harness, userRoot, ...inProjects], spelling) : [];
}

function nearAgent(relative: string, { file, harness, base, userRoot, isLoose, context }: PlacedBody): string[] {
  const own = [file.path, context.disk.realPath(file.path)].map((each) => path.dirname(each));
  // A plain folder is often one part of a harness.
  const around = isLoose ? [harness, ...own].map((folder) => path.dirname(folder)) : [];
  const folders = relative.startsWith("../") ? own : [...own, harness, base ?? harness, userRoot, ...around];
  return unique(folders).map((folder) => path.join(folder, relative));
}

function decoded(link: string): string {
  try {
    return decodeURI(link);
  } catch {
    return link;
  }
}
