import path from "node:path";
import { borrowHome, type Homes, isHomeFolder } from "@/lib/hosts/kit/homes";
import { isMarkdown } from "@/lib/hosts/kit/markdown/read";
import type { FoundFile, Home } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";
import { uniqueBy } from "@/lib/model/base/collections";
import { compareText } from "@/lib/model/base/text";
import { findPlugins, namePlugin } from "../layout/plugins";
import { readSettings } from "../layout/settings";
import { findEditorFiles } from "../layout/vs-code";
import { type CopilotAgent, deriveId, readAgent, readEditorAgent } from "./agent";

export function load(homes: Homes, survey: Survey): CopilotAgent[] {
  const { user, projects, checkout, isWhole } = homes;
  const { context } = survey;
  const settings = user ? readSettings(user, survey) : {};
  const disabled = settings.subagents?.disabledSubagents ?? [];
  const disabledInVain = projects.flatMap((each) => readSettings(each, survey).subagents?.disabledSubagents ?? []);
  const borrowed = projects
    .filter((project) => context.target.kind !== "host-root" && !isHomeFolder(path.dirname(project.path), context))
    .map((project) => borrowHome(project, ".claude", "claude-code", context));
  const plugins = [
    ...(user && isWhole ? findPlugins(user, settings, survey) : []),
    ...(checkout ? [namePlugin(checkout, survey)] : []),
  ];

  const agents = [...(user ? [user] : []), ...projects, ...borrowed, ...plugins]
    // Most folders on the way up have none, and are not worth naming as searched.
    .filter((home) => home === user || home === projects[0] || context.disk.kindOf(home.path) === "folder")
    .flatMap((home) => findFiles(home, survey))
    .map(readAgent)
    .map((agent) => ({
      ...agent,
      isDisabledInVain: disabledInVain.includes(agent.name ?? ""),
      switchedOffBecause: disabled.includes(agent.name ?? "")
        ? "subagents.disabledSubagents in your Copilot settings names it."
        : undefined,
    }));
  return [...agents, ...uniqueBy(findEditorFiles(homes, survey), ({ file }) => file.path).map(readEditorAgent)];
}

/** `x.agent.md` comes before `x.md`, which it beats. */
function findFiles(home: Home, survey: Survey): FoundFile[] {
  const folders = home.plugin ? ["agents", "com.github.copilot/agents"] : ["agents"];
  return folders.flatMap((folder) =>
    survey
      .findFiles(home, isMarkdown, folder)
      .sort((a, b) => compareText(deriveId(a), deriveId(b)) || b.relative.length - a.relative.length),
  );
}
