import path from "node:path";
import { parseFrontmatter } from "@/lib/documents/frontmatter";
import { childOf } from "@/lib/documents/tree";
import { memoize, unique } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { Companion } from "@/lib/model/scanning/scan";
import type { Homes } from "./homes";
import type { Home } from "./reading";
import type { HostSpec } from "./spec";
import type { Survey } from "./survey";

const PROMPT_ENDING = /(\.prompt)?\.(mdc?|toml|json)$/;

const readSkillFields = memoize((file: TextFile) => parseFrontmatter(file).tree);

/** The skills, prompts and instructions around the agents, which may name one or do its job. */
export function addCompanions(
  {
    companions: { userSkills, projectSkills, memory },
    promptFolders = {},
  }: Pick<HostSpec, "companions" | "promptFolders">,
  { user, projects, checkout, isWhole }: Homes,
  survey: Survey,
): void {
  const { disk, environment, target } = survey.context;
  if (target.kind === "file") return;

  function add(home: Home, base: string | null, skillFolders: readonly string[]): void {
    const beside = base === null ? [] : skillFolders.map((name) => path.join(base, name));
    for (const folder of unique([home.path, ...beside])) addSkills(path.join(folder, "skills"), home, survey);
    for (const [name, kind] of Object.entries(promptFolders))
      addPrompts(path.join(home.path, name), kind, home, survey);
    for (const folder of unique([home.path, home.root.base ?? home.path]))
      for (const file of memory.map((name) => path.join(folder, name)))
        if (disk.kindOf(file) === "file") survey.addCompanion("memory", file, home.scope);
  }
  for (const project of projects) add(project, project.root.base, projectSkills);
  if (user) add(user, isWhole ? environment.home : null, userSkills);
  if (checkout) add(checkout, null, []);
}

function addSkills(folder: string, { scope }: Home, survey: Survey): void {
  const { disk } = survey.context;
  for (const name of disk.list(folder)) {
    const file = disk.read(path.join(folder, name, "SKILL.md"));
    if (!file.ok) continue;
    const description = childOf(readSkillFields(file), "description")?.written ?? "";
    survey.addCompanion("skill", file.path, scope, { name, description });
  }
}

function addPrompts(folder: string, kind: Companion["kind"], { scope }: Home, survey: Survey): void {
  const { disk } = survey.context;
  if (disk.kindOf(folder) !== "folder") return;
  for (const file of disk.walk(folder, (name) => PROMPT_ENDING.test(name)).files) {
    const name = file.replace(PROMPT_ENDING, "").replaceAll("/", ":");
    survey.addCompanion(kind, path.join(folder, file), scope, kind === "command" ? { name } : {});
  }
}
