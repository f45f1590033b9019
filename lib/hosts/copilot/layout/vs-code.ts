import path from "node:path";
import { z } from "zod";
import type { Homes } from "@/lib/hosts/kit/homes";
import { isMarkdown } from "@/lib/hosts/kit/markdown/read";
import type { FoundFile, Home } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";
import type { Environment } from "@/lib/model/scanning/disk";

const KEY = "chat.agentFilesLocations";
const schema = z.lazy(() => z.object({ [KEY]: z.record(z.string(), z.boolean()).default({}) }));

/** The agents that VS Code reads and the CLI does not: those of its profile, and of the folders that its settings add. */
export function findEditorFiles({ user, projects: [project], isWhole }: Homes, survey: Survey): FoundFile[] {
  const { environment, disk } = survey.context;
  const profile = locateProfile(environment);
  const base = project?.root.base;

  function findAdded(settings: string, owner: Home): FoundFile[] {
    const locations = Object.entries(survey.readJson(settings, schema, owner.scope)?.[KEY] ?? {});
    return locations.flatMap(([location, isOn]) => {
      const [home, top] = location.startsWith("~/") ? [isWhole && user, environment.home] : [project, base];
      // The usual folders of either host are read already.
      if (!isOn || !home || !top || /(^|\/)\.(github|claude|copilot)\/agents\/?$/.test(location)) return [];
      const files = survey.findFiles(home, isMarkdown, path.resolve(top, location.replace(/^~\//, "")));
      return files.filter(({ relative }) => !relative.includes("/") && relative !== "README.md");
    });
  }

  const inProject = project && base ? findAdded(path.join(base, ".vscode", "settings.json"), project) : [];
  if (!isWhole || !user || disk.kindOf(profile) !== "folder") return inProject;
  const own = survey.findFiles(user, (name) => name.endsWith(".agent.md"), path.join(profile, "prompts"));
  return [...inProject, ...own, ...findAdded(path.join(profile, "settings.json"), user)];
}

function locateProfile({ home, platform, variables }: Environment): string {
  const inHome = (folder: string): string => path.join(home ?? "", folder);
  if (platform === "darwin") return inHome("Library/Application Support/Code/User");
  if (platform === "win32") return inHome("AppData/Roaming/Code/User");
  return path.join(variables.XDG_CONFIG_HOME || inHome(".config"), "Code", "User");
}
