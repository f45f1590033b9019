import path from "node:path";
import { unique } from "@/lib/model/base/collections";
import type { AgentSubject } from "../loading/subject";

const DOCUMENT_OR_SCRIPT = /\.(md|sh|bash|py|[cm]?[jt]s)$/;
/** In a bare path, the endings that tell a harness's file from a project's `hooks/useAuth.ts` or `commands/run.js`. */
const HARNESS_FILE = /\.md$|^hooks\/.*\.(sh|py)$|^skills\/.*\/.*\.\w+$|^skills\/\w+(-\w+)+\/?$/;
const AUTHORED_FOLDER = /^(skills|hooks|rules|commands|agents)\/./;
/** What the host and its agents write as they run. */
const RUNTIME_STATE =
  /^(projects|plans|todos|tasks|teams|sessions?|cache|logs?|tmp|state|metrics|artifacts|worktrees|plugins|memory|agent-memory[\w-]*)(\/|$)|^settings[\w.]*$|\.(jsonl|log)$/;
/** Files of whichever project the agent works on. */
const PROJECT_DOCUMENT =
  /^(\.\/)?(README|LICENSE|CONTRIBUTING|CHANGELOG|CLAUDE|AGENTS|SECURITY)(\.\w+)?$|^(\.\/)?src\//;

/** Where a path in prose could lie. None for one that cannot be judged from here. */
export function placesOfPath(written: string, agent: AgentSubject): string[] {
  const { environment, target } = agent.context;
  const [anchor = "", ...parts] = written.replace(/^\.\//, "").replace(/[{}]/g, "").split("/");
  const rest = parts.join("/");
  if (rest === "") return [];

  if (anchor === "$CLAUDE_PLUGIN_ROOT") return [path.join(agent.source.harness, rest)];
  if (anchor === "~" || anchor === "$HOME") {
    if (parts[0] === ".claude") return inConfigFolder(parts.slice(1).join("/"), [target.userRoot]);
    // A dot-folder such as ~/.aws is another program's, and is usually the subject of the agent's work.
    const isOwn = !rest.startsWith(".") || DOCUMENT_OR_SCRIPT.test(rest);
    return isOwn && environment.home !== null ? [path.join(environment.home, rest)] : [];
  }
  if (anchor === "$CLAUDE_PROJECT_DIR")
    return parts[0] === ".claude" ? inProjectFolder(parts.slice(1).join("/"), agent) : [];
  if (anchor === ".claude") return inProjectFolder(rest, agent);
  const relative = written.replace(/^\.\//, "");
  return HARNESS_FILE.test(relative.replace(/^\.\.\//, "")) ? nearAgent(relative, agent) : [];
}

/** Where a Markdown link could lead. None for the web, for an anchor, and for the project that the agent works on. */
export function placesOfLink(written: string, agent: AgentSubject): string[] {
  if (/^(~|\.claude)\//.test(written)) return placesOfPath(written, agent);
  const isLocal = !/^([a-z][\w+.-]*:|\/|www\.)/i.test(written) && /\/|\.\w+$/.test(written);
  return isLocal && !PROJECT_DOCUMENT.test(written) ? nearAgent(decoded(written), agent) : [];
}

function inConfigFolder(rest: string, folders: readonly string[]): string[] {
  return rest === "" || /^[\w-]+\/?$/.test(rest) || RUNTIME_STATE.test(rest)
    ? []
    : folders.map((folder) => path.join(folder, rest));
}

/** Only a project's own agent knows which project `.claude/` is in. Any other can mean just its own harness. */
function inProjectFolder(rest: string, { source, context }: AgentSubject): string[] {
  const isAuthored =
    AUTHORED_FOLDER.test(rest) || (source.scope === "project" && rest.includes("/") && DOCUMENT_OR_SCRIPT.test(rest));
  const folders = [
    source.harness,
    context.target.userRoot,
    path.join(source.harness, ".claude"),
    path.join(context.environment.cwd, ".claude"),
  ];
  return isAuthored ? inConfigFolder(rest, folders) : [];
}

function nearAgent(relative: string, { file, source, context }: AgentSubject): string[] {
  const own = [file.path, context.disk.realPath(file.path)].map((each) => path.dirname(each));
  const roots = [source.harness, source.root.base ?? source.harness, context.target.userRoot];
  // A plain folder is often one part of a harness.
  const around = source.isLoose ? [path.dirname(source.harness), ...own.map((folder) => path.dirname(folder))] : [];
  const folders = relative.startsWith("../") ? own : [...own, ...roots, ...around];
  return unique(folders).map((folder) => path.join(folder, relative));
}

function decoded(link: string): string {
  try {
    return decodeURI(link);
  } catch {
    return link;
  }
}
